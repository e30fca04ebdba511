import type { Shell } from "../../game/shell.ts";
import { isOwnMove } from "../../online/hall.ts";
import { install } from "../../runtime/installing.ts";
import { nameOf } from "../../storage/shelf.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Chart } from "../kit/Chart.tsx";
import { show, showRules } from "../overlay.ts";
import { backdrop } from "./backdrop.ts";

export function Title({ shell }: { shell: Shell }) {
  const { menu, saves } = words;
  const [latest] = shell.games.value;
  const packs = shell.library.packs.value.map(({ name }) => name);
  const moves = [...shell.hall.rooms.value.values()].filter(isOwnMove).length;
  const choose = (next: Parameters<typeof show>[0]) => () => {
    shell.stay();
    show(next);
  };
  return (
    <main class="title">
      <Chart scene={backdrop} fit="cover" />
      <div class="cartouche sheet reading">
        <h1>{words.title}</h1>
        <p class="motto">{words.motto}</p>
        <div class="ways">
          {latest && (
            <Button label={menu.resume} look="primary" onClick={() => shell.resume(latest.id)}>
              <small>
                {nameOf(latest)} · {saves.state(latest)}
              </small>
            </Button>
          )}
          <Button
            label={menu.quick}
            look={latest ? "plain" : "primary"}
            onClick={() => shell.quickGame()}
          >
            <small>{packs.length > 0 ? words.workshop.with(packs) : menu.quickAbout}</small>
          </Button>
          <Button label={menu.learn} about={menu.learnAbout} onClick={choose("learn")} />
          <Button label={menu.create} onClick={choose("setup")} />
        </div>
        <div class="others">
          <Button label={words.online.title} icon="online" look="quiet" onClick={choose("online")}>
            {moves > 0 ? <span class="count">{moves}</span> : null}
          </Button>
          <Button label={menu.scenarios} icon="flag" look="quiet" onClick={choose("scenarios")} />
          <Button label={menu.saves} icon="city" look="quiet" onClick={choose("saves")} />
          <Button
            label={words.challenge.daily}
            icon="sun"
            look="quiet"
            onClick={() => shell.arrivals.daily()}
          />
          <Button label={menu.open} icon="open" look="quiet" onClick={choose("open")} />
          <Button
            label={words.workshop.title}
            icon="workshop"
            look="quiet"
            onClick={choose("workshop")}
          />
          <Button label={menu.rules} icon="book" look="quiet" onClick={() => showRules()} />
          <Button
            label={menu.settings}
            icon="settings"
            look="quiet"
            onClick={() => show("settings")}
          />
          {install.value && (
            <Button label={menu.install} icon="install" look="quiet" onClick={install.value} />
          )}
        </div>
        <Progress shell={shell} />
      </div>
    </main>
  );
}

function Progress({ shell }: { shell: Shell }) {
  const { progress, making } = shell.workers.value;
  const [loaded, made] = [progress.value, making.game.value];
  const unrolled = shell.arrivals.progress.value;
  const share = loaded < 1 ? loaded : (made ?? unrolled ?? 1);
  const opening = shell.opening.value || unrolled !== null;
  if (share === 1 && !opening) {
    return (
      <p class="footing">
        <a href="licences.txt" target="_blank" rel="noopener">
          {words.menu.credits}
        </a>
      </p>
    );
  }
  return (
    <label class="footing">
      {made === null ? words.loading[opening ? "opening" : "engine"] : words.setup.drawing}
      <progress value={share} max={1} />
    </label>
  );
}
