// The layers of the client. Check them with `npx depcruise web/src`.

/** The folders of web/src, lowest first. A folder may import only the folders before it. */
const LAYERS = [
  "words",
  "map",
  "storage",
  "career",
  "runtime",
  "worker_client",
  "view",
  "scene",
  "playback",
  "replay",
  "review",
  "sound",
  "workshop",
  "online",
  "session",
  "input",
  "realm",
  "learn",
  "app",
  "styles",
  "ui",
];

/** Every layer may import the generated types. Nothing may import an entry point. */
const PROTOCOL = "^web/src/protocol\\.ts$";
const ENTRY_POINTS = "^web/src/(main\\.tsx|benchmark_page\\.ts)$";

/** It passes turn links from outside to the open game by link. */
const OPENS_LINKS = "^web/src/app/incoming_links_and_files\\.ts$";

const inFolders = (folders) => `^web/src/(${folders.join("|")})/`;
const UNLISTED = { path: "^web/src/", pathNot: [inFolders(LAYERS), PROTOCOL, ENTRY_POINTS] };
const ADD_TO_LAYERS = "Put the file in a layer, or add its folder to LAYERS.";

const rules = [
  {
    name: "no-cycles",
    comment: "Move what both files need into a third file, or declare an interface in the lower.",
    from: {},
    to: { circular: true },
  },
  ...LAYERS.map((layer, index) => ({
    name: `${layer}-imports-only-lower-layers`,
    comment: "A folder may import only the folders before it in LAYERS.",
    from: { path: inFolders([layer]) },
    to: { path: "^web/src/", pathNot: [inFolders(LAYERS.slice(0, index + 1)), PROTOCOL] },
  })),
  {
    name: "modes-stay-behind-their-tables",
    comment: "Use `Backend` or `modeUi`, instead of the code of one way of playing.",
    from: { pathNot: [inFolders(["session/backends", "ui/modes"]), OPENS_LINKS] },
    to: {
      path: inFolders(["session/backends", "ui/modes"]),
      pathNot: "/(backend_interface|create_backends|ui_for_current_mode)\\.ts$",
    },
  },
  // A file with fewer than this many importers matches, which is every file.
  {
    name: "every-file-is-in-a-layer",
    comment: ADD_TO_LAYERS,
    from: {},
    module: { ...UNLISTED, numberOfDependentsLessThan: 100 },
  },
  {
    name: "imports-resolve",
    comment: "An import that cannot be resolved would escape the other rules.",
    from: {},
    to: { couldNotResolve: true, path: "^\\." },
  },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    // Type-only imports count too.
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
  },
};
