import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { useGame } from "./game_context.ts";

export function UndoButton() {
  const { session } = useGame();
  return (
    <Button
      label={words.turn.undo}
      icon="undo"
      shortcut="undo"
      look="bare"
      disabled={!session.takesOrders.value || session.view.value.staged.length === 0}
      onClick={() => session.orders.undo()}
    />
  );
}

export function RedoButton({ look }: { look: "bare" | "tile" }) {
  const { session } = useGame();
  return (
    <Button
      label={words.turn.redo}
      icon="redo"
      shortcut="redo"
      look={look}
      disabled={!session.takesOrders.value || session.orders.undone.value.length === 0}
      onClick={() => session.orders.redo()}
    />
  );
}
