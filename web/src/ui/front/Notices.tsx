import type { Shell } from "../../game/shell.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Icon } from "../kit/Icon.tsx";

/** What the player must be told whichever screen is up. */
export function Notices({ shell }: { shell: Shell }) {
  const { notices } = words;
  const [notice, update] = [shell.notice.value, shell.update.value];
  const campaign = shell.campaign.value;
  const dismiss = (shown: { value: unknown }) => (
    <Button
      label={notices.dismiss}
      icon="close"
      look="bare"
      onClick={() => {
        shown.value = null;
      }}
    />
  );
  const reload = async () => {
    await campaign?.flush();
    update?.();
  };
  return (
    <div class="notices">
      {notice && (
        <div class="notice sheet bad" role="alert">
          <Icon name="warning" />
          <p>{notice}</p>
          {dismiss(shell.notice)}
        </div>
      )}
      {campaign?.autosave.status.value === "failed" && (
        <div class="notice sheet bad" role="alert">
          <Icon name="warning" />
          <p>{words.saves.failed}</p>
          <Button label={words.saves.export} onClick={() => shell.exportGame()} />
        </div>
      )}
      {update && (
        <div class="notice sheet" role="status">
          <p>{notices.update}</p>
          <Button label={notices.applyUpdate} onClick={reload} />
          {dismiss(shell.update)}
        </div>
      )}
    </div>
  );
}
