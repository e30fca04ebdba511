import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import type { ShareRequest } from "../../protocol.ts";
import type { GameSession } from "../../session/game_session.ts";
import { blobOf, download } from "../../storage/file_import_export.ts";
import { nameOf } from "../../storage/saves_db.ts";
import { words } from "../../words/all_ui_text.ts";
import { useWorkerQuery } from "../use_worker_query.ts";
import { Button } from "../widgets/Button.tsx";
import { linkWarnings } from "./link_warnings.ts";

const { share: say } = words;
/** The QR code of a longer link is too dense for one phone to scan from another. */
const MAX_QR_LENGTH = 1200;

interface Props {
  /** The link's fragment, starting with "#". */
  fragment: string;
  /** The link's label for screen readers, also used as its file name. */
  name: string;
  /** Called when the player copies, sends or saves the link, or shows its QR code. */
  onShared?(): void;
}

/** Shows a link, with buttons to copy it, send it, show it as a QR code or save it as a file. */
export function ShareLinkBox({ fragment, name, onShared }: Props) {
  const url = location.origin + location.pathname + fragment;
  const copied = useSignal<{ url: string; done: boolean } | null>(null);
  const showingQr = useSignal(false);
  const copy = async () => {
    const done = await navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    copied.value = { url, done: done === true };
    if (done) onShared?.();
  };
  // `share` rejects when the player closes the system's share sheet.
  const send = () => navigator.share({ url }).then(onShared, () => {});
  const showCode = () => {
    showingQr.value = !showingQr.value;
    onShared?.();
  };
  const save = () => {
    download(new Blob([`${url}\n`]), name, "link");
    onShared?.();
  };
  const limits = linkWarnings(url);
  const long = limits.includes("long");
  const outcome = copied.value?.url === url ? copied.value.done : null;
  return (
    <div class="link-box form tight">
      <div class="field">
        <input
          type="text"
          readOnly
          aria-label={name}
          value={url}
          onFocus={(event) => event.currentTarget.select()}
          onCopy={onShared}
        />
        <Button
          label={outcome ? say.copied : say.copy}
          icon={outcome ? "check" : "copy"}
          look={long ? "plain" : "primary"}
          onClick={copy}
        />
      </div>
      <div class="buttons">
        {"share" in navigator && (
          <Button label={say.send} icon="share" look="quiet" onClick={send} />
        )}
        {url.length <= MAX_QR_LENGTH && (
          <Button
            label={say.code}
            icon="code"
            look="quiet"
            pressed={showingQr.value}
            onClick={showCode}
          />
        )}
        <Button
          label={say.file}
          creates
          icon="export"
          look={long ? "primary" : "quiet"}
          onClick={save}
        />
      </div>
      {limits.map((limit) => (
        <p key={limit} class="note">
          {say.warnings[limit]}
        </p>
      ))}
      {outcome === false && (
        <p class="bad" role="alert">
          {say.copyFailed}
        </p>
      )}
      {showingQr.value && url.length <= MAX_QR_LENGTH && <QrCode text={url} />}
    </div>
  );
}

/**
 * A QR code. It is black on white in both themes, because some cameras cannot read an inverted one.
 */
function QrCode({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "L", border: 4 });
    const squares = data.flatMap((row, y) =>
      row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
    );
    return { size, path: squares.join("") };
  }, [text]);
  return (
    <svg class="code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={say.codeLabel}>
      <rect width={size} height={size} fill="white" />
      <path d={path} fill="black" shape-rendering="crispEdges" />
    </svg>
  );
}

/** Offers the current game as a link, or as a file if no link can hold it. */
export function GameLinkBox(props: { session: GameSession; request: ShareRequest; name: string }) {
  const { session, request, name } = props;
  const { game } = session.workers;
  const asked = JSON.stringify([request, session.view.value.turn, session.seating.value]);
  const made = useWorkerQuery(
    async () => ({ kind: request.kind, ...(await game("share_link", request)) }),
    [asked],
    session.fail,
  );
  if (made?.kind !== request.kind) return <p class="note">{say.making}</p>;
  if (made.text) return <ShareLinkBox fragment={made.text} name={name} />;
  if (request.kind === "challenge") return <p class="warn">{say.cannotBeChallenge}</p>;
  const save = async () => {
    const { base64 } = await game("share_file", request);
    download(blobOf(base64), nameOf(session.summary()), "save");
  };
  return (
    <div class="form tight">
      <p class="note">{made.needs_old_release ? words.upgrades.asFile : say.asFile}</p>
      <Button
        label={say.file}
        creates
        icon="export"
        look="primary"
        onClick={() => save().catch(session.fail)}
      />
    </div>
  );
}
