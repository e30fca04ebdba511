import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Latest } from "../game/latest.ts";

/**
 * A worker's answer to `question`, which is asked again whenever one of `inputs` changes. The last
 * answer stands until the next arrives. With no question there is no answer.
 */
export function useAnswer<T>(
  question: (() => Promise<T>) | null,
  inputs: unknown[],
  fail: (error: Error) => void,
): T | null {
  const mounted = useSignal(true);
  const latest = useMemo(() => new Latest<T>((error) => mounted.peek() && fail(error)), []);
  useEffect(() => latest.want(question), inputs);
  useEffect(
    () => () => {
      mounted.value = false;
      latest.want(null);
    },
    [],
  );
  return latest.answer.value;
}
