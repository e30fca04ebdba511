/** What is known of a hex itself. */

import { seatName, terrainAt } from "../../game/phrases.ts";
import { AIRFIELD, FORT, RIVERS, ROAD, WATCHTOWER } from "../../map/ground/codes.ts";
import type { Tile } from "../../map/scene.ts";
import type { View } from "../../protocol.ts";
import { times } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Emblem, Glyph, Meter } from "../kit/badges.tsx";
import { CostOfConquest } from "./Conquest.tsx";

const { map: say } = words;

export function PlaceName({ tile, region }: { tile: Tile; region: string }) {
  const view = usePlay().campaign.view.value;
  const city = view.knowledge.cities[tile];
  const terrain = terrainAt(view, tile)?.name ?? say.unexplored;
  const ruin = view.knowledge.ruins[tile];
  const landmark = ruin
    ? say.ruins(ruin)
    : view.atlas.landmarks.find((each) => each.tile === tile)?.name;
  const kind = city ? view.rules.economy.cities[city.size].name : landmark && terrain;
  const owner = city && city.owner !== view.seat && seatName(view, city.owner);
  return (
    <div class="place">
      <h2>
        {city && <Emblem seat={city.owner} />}
        {city?.name ?? landmark ?? terrain}
      </h2>
      <span class="note">{[kind, owner || region].filter(Boolean).join(" · ")}</span>
    </div>
  );
}

export function GroundFacts({ tile }: { tile: Tile }) {
  const view = usePlay().campaign.view.value;
  const seen = view.knowledge.sight.includes(tile) ? undefined : view.knowledge.seen[tile];
  const claimed = tile in view.knowledge.cities && view.forces.claims.includes(tile);
  const city = view.knowledge.cities[tile];
  return (
    <>
      {city && <Traits names={city.traits} />}
      {city && <CostOfConquest tile={tile} />}
      <ul class="tags">
        {factsOf(view, tile).map((fact) => (
          <li key={fact}>{fact}</li>
        ))}
      </ul>
      <Worksites tile={tile} />
      {claimed && <p>{words.city.claimed}</p>}
      {seen !== undefined && !city && <p class="note">{say.lastSeen(seen)}</p>}
    </>
  );
}

/** How far the Installations that are begun on a hex have come. */
export function Worksites({ tile }: { tile: Tile }) {
  const { view, advice } = usePlay().campaign;
  const { forces, rules } = view.value;
  return (
    <>
      {forces.worksites.map(({ tile: site, what, work }, index) => {
        const needed = advice.value?.work_needed[index];
        if (site !== tile || !needed) return null;
        return (
          <div key={what} class="gauge">
            <span>{rules.land.installations[what].name}</span>
            <b>{words.unit.work(work, needed)}</b>
            <Meter share={work / needed} />
          </div>
        );
      })}
    </>
  );
}

function factsOf(view: View, tile: Tile): string[] {
  const [terrain, ground = 0] = [terrainAt(view, tile), view.knowledge.ground[tile]];
  const city = view.knowledge.cities[tile];
  if (!terrain) return [];
  if (terrain.gaits.length === 0) return [say.impassable];
  if (city) {
    const { works } = view.rules.economy.cities[city.size];
    return [
      words.city.worth(works),
      ...(city.industry ? [words.guide.needs.industry(city.industry)] : []),
    ];
  }
  return [
    say.cost(terrain.cost),
    terrain.defence !== 1000 && say.defence(times(terrain.defence)),
    terrain.gaits.includes("foot") &&
      !terrain.gaits.includes("vehicle") &&
      !(ground & ROAD) &&
      say.footOnly,
    terrain.conceals && say.conceals,
    ground & ROAD && say.road,
    ground & RIVERS && say.river,
    ground & FORT && say.fort,
    ground & WATCHTOWER && say.watchtower,
    ground & AIRFIELD && say.airfield,
  ].filter((fact) => typeof fact === "string");
}

export function Traits({ names }: { names: readonly string[] }) {
  const { traits } = usePlay().campaign.view.value.rules;
  if (names.length === 0) return null;
  return (
    <ul class="traits">
      {names.map((name) => {
        const trait = traits[name];
        return (
          trait && (
            <li key={name}>
              <Glyph icon={name} />
              <span>
                <b>{trait.name}</b> <small>{words.trait(trait)}</small>
              </span>
            </li>
          )
        );
      })}
    </ul>
  );
}
