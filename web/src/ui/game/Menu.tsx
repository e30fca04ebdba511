import type { Shell } from "../../game/shell.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeOverlay, show, showEconomy, showRules } from "../overlay.ts";
import { studio } from "../workshop/bench.ts";

export function Menu({ shell }: { shell: Shell }) {
  const { menu } = words;
  const campaign = shell.campaign.value;
  const [status, line] = [campaign?.autosave.status.value, campaign?.line];
  const whole = !campaign?.withheld.value;
  const players = () => {
    show(line ? null : "players");
    shell.hall.visited.value = line?.id ?? null;
  };
  const leave = () => {
    closeOverlay();
    shell.leave();
  };
  return (
    <Dialog title={menu.title} onClose={closeOverlay}>
      <div class="form menu">
        <Button label={menu.victory} icon="standing" onClick={() => show("victory")} />
        <Button label={words.lists.title} icon="list" onClick={() => show("lists")} />
        <Button label={words.replay.title} icon="replay" onClick={() => show("replay")} />
        {whole && <Button label={words.share.title} icon="share" onClick={() => show("share")} />}
        {(line || !campaign?.over.value) && (
          <Button label={words.company.title} icon="manpower" onClick={players} />
        )}
        <Button label={words.economy.title} icon="economy" onClick={() => showEconomy()} />
        <Button label={menu.rules} icon="book" onClick={() => showRules()} />
        <Button label={menu.keys} icon="keys" onClick={() => show("controls")} />
        <Button label={menu.settings} icon="settings" onClick={() => show("settings")} />
        {whole && <Button label={menu.export} icon="export" onClick={() => shell.exportGame()} />}
        <Button
          label={studio.value ? words.editor.resume : line ? words.room.toTitle : menu.leave}
          icon="back"
          onClick={leave}
        />
        <p class="note">{status && (line ? words.room : words.saves).status[status]}</p>
      </div>
    </Dialog>
  );
}
