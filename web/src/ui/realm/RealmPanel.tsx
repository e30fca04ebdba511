import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { Choice } from "../kit/fields.tsx";
import { show } from "../overlay.ts";
import { compact } from "../screen.ts";
import { Advice } from "../staff/Advice.tsx";
import { Formations } from "./Formations.tsx";
import { OrderBoard } from "./OrderBoard.tsx";
import { Theatres } from "./Theatres.tsx";

const { realm: say } = words;
const PAGES = Object.keys(say.pages) as (keyof typeof say.pages)[];

/** The Order Board, the Theatres, the Formations and the Staff's advice, beside the map. */
export function RealmPanel() {
  const { chancery } = usePlay();
  const page = chancery.page.value;
  if (!page) return null;
  const Page = { board: OrderBoard, theatres: Theatres, formations: Formations, staff: Advice }[
    page
  ];
  return (
    <section
      class={chancery.tool.value ? "selection sheet yields" : "selection sheet"}
      aria-label={say.title}
    >
      <header class="tabs">
        <Choice
          label={say.title}
          options={PAGES.map((value) => ({ value, name: say.pages[value] }))}
          value={page}
          onChange={(value) => chancery.open(value)}
        />
        <Button
          label={words.menu.close}
          icon="close"
          look="bare"
          onClick={() => chancery.open(null)}
        />
      </header>
      <div class="body reading">
        <Page />
      </div>
    </section>
  );
}

/** Opens the panel, and counts what is on the Order Board. */
export function RealmButton() {
  const { campaign, chancery } = usePlay();
  const count = campaign.advice.value?.board.length ?? 0;
  const open = chancery.page.value !== null;
  return (
    <Button
      label={say.title}
      icon="board"
      shortcut="board"
      look={compact.value ? "tile" : "quiet"}
      pressed={open}
      onClick={() => chancery.open(open ? null : "board")}
    >
      {count > 0 && <span class="count">{count}</span>}
    </Button>
  );
}

export function ListsButton() {
  return (
    <Button
      label={words.lists.title}
      about={words.lists.about}
      shortcut="lists"
      icon="list"
      look={compact.value ? "tile" : "quiet"}
      onClick={() => show("lists")}
    />
  );
}
