import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../map/geometry.ts";
import { words } from "../../words/all_ui_text.ts";
import { TextField } from "../widgets/form_fields.tsx";

interface Props<Value> {
  label: string;
  value: Value;
  range: readonly [least: number, most: number];
  onChange(value: Value): void;
  /** If given, the field may be left empty for null, and then shows these words. */
  blank?: string;
  /**
   * Call `onChange` only when the field loses focus, because the partly typed numbers would do
   * harm.
   */
  commitOnBlur?: boolean;
}

/**
 * A field for a whole number. A number out of range counts as the nearest limit, and other text
 * counts as the number from before the typing began. When the field loses focus, it shows the
 * number that counts.
 */
export function NumberField<Value extends number | null>(props: Props<Value>) {
  const {
    label,
    value,
    range: [least, most],
    onChange,
    commitOnBlur,
    blank,
  } = props;
  const text = useSignal(String(value ?? ""));
  const before = useRef(value);
  const typed = () => (/^\s*-?\d+\s*$/.test(text.value) ? Number(text.value) : null);
  const meant = () => {
    const number = blank && !text.value.trim() ? null : (typed() ?? before.current);
    return (number === null ? null : clamp(number, least, most)) as Value;
  };
  const show = (number: Value) => {
    before.current = number;
    text.value = String(number ?? "");
  };
  useLayoutEffect(() => {
    if (meant() !== value) show(value);
  }, [value]);
  const counts = meant();
  const take = () => meant() !== value && onChange(meant());
  return (
    <TextField
      label={label}
      value={text.value}
      // A phone's keypad has no minus sign.
      inputMode={least < 0 ? undefined : "numeric"}
      placeholder={blank}
      error={
        typed() === counts || counts === null ? null : words.packEditor.range(least, most, counts)
      }
      onInput={(input) => {
        text.value = input;
        if (!commitOnBlur) take();
      }}
      onChange={() => {
        take();
        show(meant());
      }}
    />
  );
}
