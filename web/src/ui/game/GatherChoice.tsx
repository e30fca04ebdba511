import type { Tile } from "../../map/scene_types.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { useGame } from "./game_context.ts";

const { scattered: say } = words.preview;

/** The two ways to send a scattered group into an attack. Gathering stands out if advised. */
export function GatherChoice({ tile, advised }: { tile: Tile; advised: boolean }) {
  const { selection } = useGame();
  return (
    <>
      {[false, true].map((gather) => (
        <Button
          key={gather}
          label={gather ? say.gather : say.atOnce}
          look={gather && advised ? "primary" : "plain"}
          onClick={() => selection.order(tile, false, "go", gather)}
        />
      ))}
    </>
  );
}
