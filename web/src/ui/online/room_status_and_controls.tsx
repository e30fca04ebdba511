/** Components and text helpers that the online dialogs share. */

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { MAX_NAME_LENGTH } from "../../app/new_game_form.ts";
import {
  awaitedSeatsIn,
  freeSeatsIn,
  isOwnMove,
  ownSeatIn,
  type RoomWithDeadline,
  type ServerAccount,
} from "../../online/server_account.ts";
import type { Room } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { tierName } from "../setup/setup_text.ts";
import { Button } from "../widgets/Button.tsx";
import { Checkbox, Select, TextField } from "../widgets/form_fields.tsx";
import { Icon } from "../widgets/Icon.tsx";

const { room: say } = words;
const PACES = [30, 60, 120, 300, 900, 3600, 12 * 3600, 86_400, 3 * 86_400, 7 * 86_400];
export const DEFAULT_PACE = 300;
/** The clock is highlighted when this many seconds are left. */
const URGENT_SECONDS = 15;

export const roomSettingsText = ({ tier, berths, pace }: Room) =>
  words.online.terms(tierName(tier), berths.length, pace);

export const playerNameAt = ({ berths, scores }: Room, seat: number) =>
  berths[seat]?.holder ?? scores[seat]?.name ?? "";

/** Returns text that says what a room is waiting for, or how its game ended. */
export function roomStateText(room: Room): string {
  const { state } = say;
  const [awaited, winner] = [awaitedSeatsIn(room), room.outcome?.winner ?? null];
  if (room.halted) return state.halted;
  if (room.phase === "lobby") return state.lobby(freeSeatsIn(room).length);
  if (room.phase === "moved") return state.moved;
  if (room.phase === "over")
    return winner === null ? state.over : state.won(playerNameAt(room, winner));
  if (ownSeatIn(room)?.away) return state.away;
  if (isOwnMove(room)) return state.yours;
  if (awaited.length > 0) return state.waiting(awaited.map((seat) => playerNameAt(room, seat)));
  return room.left === null ? state.paused : state.resolving;
}

export const roomTurnText = (room: Room) =>
  room.phase === "playing" ? say.turn(room.turn, roomStateText(room)) : roomStateText(room);

/** The time until a room's deadline. */
export function DeadlineClock({ room }: { room: RoomWithDeadline }) {
  const tick = useSignal(0);
  useEffect(() => {
    const timer = setInterval(() => tick.value++, 500);
    return () => clearInterval(timer);
  }, []);
  if (room.due === null || awaitedSeatsIn(room).length === 0) return null;
  const seconds = Math.max(0, Math.ceil((room.due - Date.now()) / 1000));
  const urgent = seconds <= URGENT_SECONDS && isOwnMove(room);
  return (
    <span class={urgent ? "clock urgent" : "clock"} role="timer" data-tick={tick.value}>
      <Icon name="clock" />
      <span class="sr-only">{say.left}</span> {say.clock(seconds)}
    </span>
  );
}

export function PaceChoice(props: { value: number; onChange(pace: number): void; note?: string }) {
  const paces = [...new Set([...PACES, props.value])].sort((a, b) => a - b);
  return (
    <div class="form tight">
      <div class="buttons spread">
        <span aria-hidden="true">{say.pace}</span>
        <Select
          label={say.pace}
          options={paces.map((value) => ({ value, name: say.duration(value) }))}
          value={props.value}
          onChange={props.onChange}
        />
      </div>
      <p class="note">{props.note ?? say.paceAbout}</p>
    </div>
  );
}

/**
 * Shows the error of the last request to the server. The error is cleared when the dialog closes.
 */
export function ServerErrorMessage({ account }: { account: ServerAccount }) {
  const [error, element] = [account.error.value, useRef<HTMLDivElement>(null)];
  useEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), [error]);
  useEffect(
    () => () => {
      account.error.value = null;
    },
    [],
  );
  if (!error) return null;
  return (
    <div ref={element} class="message-box bad" role="alert">
      <Icon name="warning" />
      <p>{error}</p>
    </div>
  );
}

export function PlayerNameField({ label, name }: { label: string; name: Signal<string> }) {
  const limits = { maxLength: MAX_NAME_LENGTH, autocomplete: "username" } as const;
  return <TextField label={label} value={name.value} onInput={setterOf(name)} {...limits} />;
}

interface FormProps {
  action: string;
  look?: "primary";
  disabled: boolean;
  onSubmit(): void;
  children: ComponentChildren;
}

/** A form with a submit button. Enter also submits it. */
export function Form({ action, look, disabled, onSubmit, children }: FormProps) {
  const submit = (event: Event) => {
    event.preventDefault();
    if (!disabled) onSubmit();
  };
  return (
    <form class="form" onSubmit={submit}>
      {children}
      <button type="submit" class={`button ${look ?? "plain"}`} disabled={disabled}>
        {action}
      </button>
    </form>
  );
}

/** A button for an action that cannot be undone. It asks for confirmation. */
export function ConfirmButton(props: {
  label: string;
  confirm: string;
  keep: string;
  onClick(): void;
}) {
  const asked = useSignal(false);
  const ask = (value: boolean) => () => {
    asked.value = value;
  };
  return (
    <div class="buttons">
      <Button
        label={asked.value ? props.keep : props.label}
        icon={asked.value ? undefined : "remove"}
        onClick={ask(!asked.value)}
      />
      {asked.value && <Button label={props.confirm} look="danger" onClick={props.onClick} />}
    </div>
  );
}

export const setterOf =
  <T,>(field: { value: T }) =>
  (value: T) => {
    field.value = value;
  };

/**
 * A Checkbox for a setting that the server stores. It is reset if the server refuses the change.
 */
export function ServerCheckbox({
  account,
  ...toggle
}: { account: ServerAccount } & Parameters<typeof Checkbox>[0]) {
  return <Checkbox key={account.error.value} {...toggle} />;
}
