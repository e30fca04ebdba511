import { seatName } from "../../game/phrases.ts";
import type { Scene } from "../../map/scene.ts";
import type { Debrief, Figures, Tally, View } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { Emblem } from "../kit/badges.tsx";
import { Chart } from "../kit/Chart.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { show } from "../overlay.ts";
import { Graph } from "./Graph.tsx";

const { end: say } = words;
const GRAPHS = Object.keys(say.charts) as (keyof Figures)[];
const COLUMNS = Object.keys(say.columns) as (keyof Tally)[];

export function EndScreen(props: { debrief: Debrief; scene: Scene; onClose(): void }) {
  const { debrief, scene, onClose } = props;
  const { shell, campaign } = usePlay();
  const view = campaign.view.value;
  const [title, why] = verdictOn(view);
  const again = async () => {
    await shell.leave();
    show("setup");
  };
  return (
    <Dialog title={title} size="wide" onClose={onClose}>
      <div class="ending">
        <p class="why">{why}</p>
        <Chart scene={scene} fit="contain" label={words.map.minimap} />
        <div class="graphs">
          {GRAPHS.map((name) => (
            <Graph key={name} name={name} figures={debrief.figures} />
          ))}
        </div>
        <Report view={view} debrief={debrief} />
        <div class="buttons">
          <Button label={say.again} look="primary" onClick={again} />
          <Button label={say.look} icon="explore" onClick={onClose} />
          <Button label={words.menu.export} icon="export" onClick={() => shell.exportGame()} />
          <Button label={say.leave} icon="back" onClick={() => shell.leave()} />
        </div>
      </div>
    </Dialog>
  );
}

/** The result for the player, and its reason. */
function verdictOn(view: View): [string, string] {
  const { outcome, seats } = view;
  const played = view.turn - 1;
  if (!outcome) return [say.defeat, say.out(played)];
  if (outcome.winner === null) return [say.draw, say.drawn];
  const realm = seatName(view, outcome.winner);
  const why =
    outcome.track === "conquest"
      ? say.conquest(realm, played)
      : say.verdict(realm, seats[outcome.winner]?.standing ?? 0);
  return [outcome.winner === view.seat ? say.victory : say.defeat, why];
}

function Report({ view, debrief }: { view: View; debrief: Debrief }) {
  const owners = Object.values(debrief.cities).map((city) => city.owner);
  return (
    <div class="report scrolls">
      <table>
        <caption class="note">{say.reportNote}</caption>
        <thead>
          <tr>
            <th>{say.report}</th>
            {COLUMNS.map((column) => (
              <th key={column}>{say.columns[column]}</th>
            ))}
            <th>{say.held}</th>
          </tr>
        </thead>
        <tbody>
          {debrief.tallies.map((tally, seat) => (
            <tr key={seat}>
              <th scope="row">
                <Emblem seat={seat} /> {seatName(view, seat)}
              </th>
              {COLUMNS.map((column) => (
                <td key={column}>{tally[column]}</td>
              ))}
              <td>{owners.filter((owner) => owner === seat).length}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
