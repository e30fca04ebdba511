// The manifest that the build gives the page, and the messages between the page and its workers.

/** A file of the site, by its path from the page. */
export interface SiteFile {
  path: string;
  bytes: number;
}

export type Download = "wasm" | "stdlib" | "micropip" | "wheel";
export type Downloads = Record<Download, ArrayBuffer>;

/** Where the build put the Python runtime. Written by `tools/site`. */
export interface Manifest {
  worker: string;
  pluginWorker: string;
  archiveWorker: string;
  /** The zips of old releases' cores, by name. Each is fetched on first use. */
  archives: Partial<Record<string, SiteFile & { sha256: string }>>;
  /** The built-in campaigns and scenarios, as JSON. It is fetched on first use. */
  scenarios: SiteFile;
  /** The page that holds the Python editor. */
  editor: string;
  /** The page that holds the bots' sandboxed frame, and the script of its workers. */
  sandbox: { page: string; worker: SiteFile };
  scripts: Record<"loader" | "emscripten", SiteFile>;
  downloads: Record<Download, SiteFile>;
  /** A zip of the library that the editors write TOML with. It is fetched on first use. */
  tomlkit: SiteFile;
  /** The `info` part of Pyodide's lock file. */
  lockInfo: object;
  /** Whether a worker may start from a snapshot. */
  snapshots: boolean;
  /** The hash of the source of the rules and the AI, in hex. */
  codeFingerprint: string;
}

export type ToWorker =
  | { kind: "start"; site: string; manifest: Manifest; snapshots: boolean }
  | { kind: "downloads"; downloads: Downloads }
  /** Adds the Python packages in a zip, after every earlier call. It gets no answer. */
  | { kind: "install"; archive: ArrayBuffer }
  | { kind: "call"; name: string; request: string }
  /** The PlatformReply to the last `platform_request`, as JSON. */
  | { kind: "platform_reply"; reply: string }
  /** Asks for `retired`, once every earlier call is answered and any snapshot is stored. */
  | { kind: "retire" };

/** Every call gets one `returned` or `raised`, in the order of the calls. */
export type FromWorker =
  | { kind: "installing" }
  | { kind: "ready"; fromSnapshot: boolean }
  | { kind: "retired" }
  | { kind: "working"; percent: number }
  | { kind: "partial_result"; text: string }
  /** The current call waits for the page to answer this PlatformRequest, which is JSON. */
  | { kind: "platform_request"; request: string }
  | { kind: "returned"; response: string }
  | { kind: "raised"; type: string; message: string; traceback: string }
  | { kind: "crashed"; message: string };

/** The downloads that Python itself needs. */
export type PythonFiles = Pick<Downloads, "wasm" | "stdlib">;

export interface ArchiveStart {
  kind: "start";
  site: string;
  manifest: Manifest;
  python: PythonFiles;
  zip: ArrayBuffer;
  sha256: string;
}

/** The page sends an archive's worker one message at a time, and each gets one answer. */
export type ToArchive = ArchiveStart | { kind: "call"; name: string; request: string };

export type FromArchive =
  /** Python has started. This is not the answer to `start`, which follows. */
  | { kind: "importing" }
  | { kind: "done"; value: string }
  | { kind: "wrong_hash" }
  | { kind: "failed"; message: string };

/** One call of a plug-in's `entry` function. The plug-in must use this `version` of the ABI. */
export interface PluginCall {
  module: Uint8Array<ArrayBuffer>;
  entry: string;
  version: number;
  mostBytes: number;
  request: string;
}

/** The plug-in worker's messages. The time limit starts at `begun`. */
export type PluginResult =
  | { kind: "begun" }
  | { kind: "replied"; text: string }
  | { kind: "failed"; mishap: "invalid" | "version" | "trapped" | "out_of_bounds"; detail: string };
