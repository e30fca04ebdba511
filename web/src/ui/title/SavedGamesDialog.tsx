import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { nameOf, type SaveSummary } from "../../storage/saves_db.ts";
import { words } from "../../words/all_ui_text.ts";
import { dateAndTime } from "../../words/number_format.ts";
import { ExportBackup } from "../career/ExportBackup.tsx";
import { closeDialog } from "../dialog_state.ts";
import { SavesFromOtherDevices } from "../online/SavesFromOtherDevices.tsx";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { NameField } from "../widgets/form_fields.tsx";

export function SavedGamesDialog({ app }: { app: AppState }) {
  const games = app.savedGames.list.value;
  return (
    <Dialog title={words.menu.saves} onClose={closeDialog}>
      <p class="note">{games.length > 0 ? words.saves.about : words.saves.none}</p>
      <ul class="saves">
        {games.map((game) => (
          <SavedGameRow key={game.id} app={app} game={game} />
        ))}
      </ul>
      <SavesFromOtherDevices app={app} />
      <ExportBackup app={app} />
    </Dialog>
  );
}

function SavedGameRow({ app, game }: { app: AppState; game: SaveSummary }) {
  const { saves } = words;
  const confirmingDelete = useSignal(false);
  const setConfirmingDelete = (value: boolean) => () => {
    confirmingDelete.value = value;
  };
  const open = () => {
    closeDialog();
    app.resume(game.id);
  };
  return (
    <li>
      <Thumbnail image={game.thumbnail} />
      <div>
        <NameField
          label={saves.rename}
          value={nameOf(game)}
          onChange={(name) => app.savedGames.rename(game.id, name)}
        />
        <p class="note">
          {saves.state(game)} · {dateAndTime(game.savedAt)}
        </p>
      </div>
      {confirmingDelete.value ? (
        <>
          <Button
            label={saves.confirm}
            look="danger"
            onClick={() => app.savedGames.remove(game.id)}
          />
          <Button label={saves.keep} onClick={setConfirmingDelete(false)} />
        </>
      ) : (
        <>
          <Button label={saves.play} onClick={open} />
          <Button
            label={saves.export}
            creates
            icon="export"
            look="bare"
            onClick={() => app.savedGames.export(game.id)}
          />
          <Button
            label={saves.remove}
            icon="remove"
            look="bare"
            onClick={setConfirmingDelete(true)}
          />
        </>
      )}
    </li>
  );
}

function Thumbnail({ image }: { image: ImageData | undefined }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => image && canvas.current?.getContext("2d")?.putImageData(image, 0, 0),
    [image],
  );
  return <canvas ref={canvas} class="thumbnail" width={image?.width} height={image?.height} />;
}
