/** The lists of what is not the player's. The selection can be sent against any of it. */

import { capitalised, partyName, seatName, whereabouts } from "../../game/phrases.ts";
import type { Tile } from "../../map/scene.ts";
import type { Contact, KnownCity } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { type Play, usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { Emblem } from "../kit/badges.tsx";
import { closeOverlay } from "../overlay.ts";
import { distanceColumn, visit } from "./places.ts";
import { type Column, Table } from "./Table.tsx";

const { lists: say } = words;

export function Abroad() {
  const play = usePlay();
  const view = play.campaign.view.value;
  const cities = Object.entries(view.knowledge.cities).flatMap(([key, city]) =>
    city.owner === view.seat ? [] : { ...city, tile: Number(key) },
  );
  const classOf = ({ size }: KnownCity) => view.rules.economy.cities[size];
  const columns: Column<KnownCity & { tile: Tile }>[] = [
    { name: say.columns.city, value: ({ name }) => name },
    {
      name: say.columns.owner,
      value: ({ owner }) => seatName(view, owner),
      cell: ({ owner }) => (
        <>
          <Emblem seat={owner} /> {seatName(view, owner)}
        </>
      ),
    },
    {
      name: say.columns.size,
      value: (city) => classOf(city).works,
      cell: (city) => classOf(city).name,
      minor: true,
    },
    distanceColumn(play),
    ...sendColumn<KnownCity & { tile: Tile }>(play, ({ name }) => name),
  ];
  return (
    <Table
      label={say.pages.abroad}
      rows={cities}
      columns={columns}
      usual={say.columns.distance}
      keyOf={({ tile }) => tile}
      visit={({ tile }) => visit(play, tile)}
    />
  );
}

export function Contacts() {
  const play = usePlay();
  const view = play.campaign.view.value;
  const name = (contact: Contact) => capitalised(partyName(view, contact));
  const place = ({ tile }: Contact) => whereabouts(view, tile);
  const columns: Column<Contact>[] = [
    { name: say.columns.unit, value: name },
    {
      name: words.terms.strength.name,
      value: ({ detail, thirds }) => detail?.strength ?? (100 * (thirds ?? 0)) / 3,
      cell: ({ detail, thirds }) => detail?.strength ?? words.unit.thirds[(thirds ?? 0) - 1],
      minor: true,
    },
    {
      name: say.columns.seen,
      value: ({ live, seen }) => (live ? -1 : view.turn - seen),
      cell: ({ live, seen }) => (live ? words.unit.inSight : words.unit.age(view.turn - seen)),
    },
    { name: say.columns.place, value: (contact) => capitalised(place(contact)), minor: true },
    distanceColumn(play),
    ...sendColumn<Contact>(play, (each) => words.events.unitAt(partyName(view, each), place(each))),
  ];
  return (
    <Table
      label={say.pages.contacts}
      rows={Object.values(view.knowledge.contacts)}
      columns={columns}
      usual={say.columns.distance}
      keyOf={({ id }) => id}
      visit={({ tile }) => visit(play, tile)}
    />
  );
}

/** There is one while units are selected. */
function sendColumn<Row extends { tile: Tile }>(
  { campaign, hand }: Play,
  nameOf: (row: Row) => string,
): Column<Row>[] {
  if (hand.selected.value.length === 0 || !campaign.takesOrders.value) return [];
  const cell = (row: Row) => {
    const send = () => {
      closeOverlay();
      hand.order(row.tile, false, "go");
    };
    return <Button label={say.sendTo(nameOf(row))} icon="go" look="bare" onClick={send} />;
  };
  return [{ name: say.send, value: () => "", cell }];
}
