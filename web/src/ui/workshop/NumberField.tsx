import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { words } from "../../words/words.ts";
import { Field } from "../kit/fields.tsx";

interface Props {
  label: string;
  value: number;
  range: readonly [least: number, most: number];
  onChange(value: number): void;
  /** It changes only once it has been left, since the numbers on the way would do harm. */
  patient?: boolean;
}

/** A whole number. What is typed counts as soon as it is within its range. */
export function NumberField({ label, value, range: [least, most], onChange, patient }: Props) {
  const text = useSignal(String(value));
  const parsed = (typed: string) =>
    /^\s*\d+\s*$/.test(typed) && +typed >= least && +typed <= most ? +typed : null;
  useLayoutEffect(() => {
    if (parsed(text.value) !== value) text.value = String(value);
  }, [value]);
  const take = () => {
    const number = parsed(text.value);
    if (number !== null && number !== value) onChange(number);
  };
  return (
    <Field
      label={label}
      value={text.value}
      inputMode="numeric"
      error={parsed(text.value) === null ? words.armoury.range(least, most) : null}
      onInput={(typed) => {
        text.value = typed;
        if (!patient) take();
      }}
      onChange={take}
    />
  );
}
