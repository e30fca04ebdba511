import { dailyStreak, today } from "../../career/record.ts";
import type { GameResult } from "../../career/results.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";

const { daily: say } = words.career;
const DAYS_SHOWN = 7;

const weekday = (day: number, length: "narrow" | "long") =>
  new Intl.DateTimeFormat("en-GB", { weekday: length, timeZone: "UTC" }).format(
    Date.UTC(1970, 0, 1 + day),
  );

export function DailyStreakCard({ games, play }: { games: readonly GameResult[]; play(): void }) {
  const now = today();
  const { current, longest, days } = dailyStreak(games, now);
  const week = Array.from({ length: DAYS_SHOWN }, (_, n) => now - DAYS_SHOWN + 1 + n);
  const stateOf = (day: number) => {
    if (days.has(day)) return days.get(day) ? "won" : "played";
    return day === now ? "open" : "missed";
  };
  return (
    <section class="career-card">
      <div>
        <h3 class="note">{say.title}</h3>
        <p class="figure">{current === 0 && longest > 0 ? say.lapsed : say.streak(current)}</p>
        <p>{longest > current ? say.longest(longest) : say.about}</p>
      </div>
      <ul class="week" aria-label={say.week}>
        {week.map((day) => (
          <li key={day} data-state={stateOf(day)}>
            <span class="day">
              {days.has(day) && <Icon name={days.get(day) ? "standing" : "check"} />}
            </span>
            <small aria-hidden="true">{weekday(day, "narrow")}</small>
            <span class="sr-only">
              {weekday(day, "long")}
              {words.comma} {say.day[stateOf(day)]}
            </span>
          </li>
        ))}
      </ul>
      <Button label={say.play} icon="sun" onClick={play} />
    </section>
  );
}
