import { type Signal, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { words } from "../../words/words.ts";
import { Toggle } from "../kit/fields.tsx";
import { Icon } from "../kit/Icon.tsx";
import { Scrolls } from "../kit/Scrolls.tsx";

const { lists: say } = words;

export interface Column<Row> {
  name: string;
  /** What it sorts by, and shows unless there is a `cell`. */
  value(row: Row): string | number;
  cell?(row: Row): ComponentChildren;
  /** Whether a row's value wants the player's attention. */
  amiss?(row: Row): boolean;
  /** A small screen leaves it out. */
  minor?: boolean;
}

/** Which rows are ticked, by their keys. */
export type Ticks = Signal<readonly number[]>;

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  /** The first names the row. */
  columns: readonly Column<Row>[];
  keyOf(row: Row): number;
  visit(row: Row): void;
  ticks?: Ticks;
  /** The column that it is sorted by at first, if not the first. */
  usual?: string;
}

/** Each table's order is as it was left, by its label. */
const orders = signal<Readonly<Record<string, { by: string; rising: boolean }>>>({});

const collator = new Intl.Collator(undefined, { numeric: true });
const compared = (a: string | number, b: string | number) =>
  typeof a === "number" && typeof b === "number" ? a - b : collator.compare(`${a}`, `${b}`);

/** Rows that sort by any column. The first cell of each leads to its place. */
export function Table<Row>({ label, rows, columns, keyOf, visit, ticks, usual }: Props<Row>) {
  const [first] = columns;
  if (!first || rows.length === 0) return <p class="note">{say.empty}</p>;
  const { by = usual ?? first.name, rising = true } = orders.value[label] ?? {};
  const key = columns.find(({ name }) => name === by) ?? first;
  const sorted = rows
    .map((row) => ({ row, value: key.value(row) }))
    .sort((a, b) => (rising ? 1 : -1) * compared(a.value, b.value));
  const sortBy = (name: string) => () => {
    orders.value = { ...orders.value, [label]: { by: name, rising: name !== by || !rising } };
  };
  const tick = (name: string, keys: readonly number[]) =>
    ticks && (
      <td class="tick">
        <Toggle
          label={name}
          bare
          value={keys.every((each) => ticks.value.includes(each))}
          onChange={(on) => {
            const others = ticks.value.filter((each) => !keys.includes(each));
            ticks.value = on ? [...others, ...keys] : others;
          }}
        />
      </td>
    );
  const shown = ({ cell, value, amiss }: Column<Row>, row: Row) =>
    amiss?.(row) ? (
      <span class="amiss warn">
        <Icon name="warning" />
        {(cell ?? value)(row)}
      </span>
    ) : (
      (cell ?? value)(row)
    );
  const look = ({ minor }: Column<Row>) => (minor ? "roomy" : undefined);
  return (
    <Scrolls label={label} class="roll">
      <table>
        <thead>
          <tr>
            {tick(say.tickAll, rows.map(keyOf))}
            {columns.map((column) => (
              <th
                key={column.name}
                scope="col"
                class={look(column)}
                aria-sort={column !== key ? undefined : rising ? "ascending" : "descending"}
              >
                <button type="button" onClick={sortBy(column.name)}>
                  {column.name}
                  {column === key && <Icon name="down" />}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted.map(({ row }) => (
            <tr key={keyOf(row)}>
              {tick(say.tick(`${first.value(row)}`), [keyOf(row)])}
              <th scope="row">
                <button type="button" class="link" onClick={() => visit(row)}>
                  {shown(first, row)}
                </button>
              </th>
              {columns.slice(1).map((column) => (
                <td key={column.name} class={look(column)}>
                  {shown(column, row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolls>
  );
}
