import { useSignal } from "@preact/signals";
import type { AppState } from "../../app/app_state.ts";
import { reloadIntoNewestRelease } from "../../runtime/register_service_worker.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";

const { online: say, notices } = words;

/** Says who must update, if this page and the server have different rules. */
export function ReleaseMismatch({ app, as }: { app: AppState; as: "notice" | "box" }) {
  const [outdated, hidden] = [app.account.outdated.value, useSignal(false)];
  if (!outdated || hidden.value) return null;
  const reload = async () => {
    if (!(await app.mayClose()) || (await reloadIntoNewestRelease())) return;
    app.notice.value = say.unreachable;
  };
  const dismiss = () => {
    hidden.value = true;
  };
  return (
    <div class={as === "notice" ? "notice sheet warn" : "message-box warn"} role="alert">
      <Icon name="warning" />
      <p>{outdated === "page" ? say.pageIsOlder : say.serverIsOlder}</p>
      {outdated === "page" && <Button label={notices.applyUpdate} onClick={reload} />}
      {as === "notice" && (
        <Button label={notices.dismiss} icon="close" look="bare" onClick={dismiss} />
      )}
    </div>
  );
}
