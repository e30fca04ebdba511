import type { Rank } from "../../career/results.ts";

const chevron = (y: number) => `M11 ${y}l9-7l9 7v5l-9-7l-9 7z`;
const pip = (y: number) => `M20 ${y - 6}l6 6l-6 6l-6-6z`;
const star = (y: number) =>
  `M20 ${y - 8}l2.2 5.6l6 .3l-4.7 3.8l1.6 5.8l-5.1-3.3l-5.1 3.3l1.6-5.8l-4.7-3.8l6-.3z`;
const CROWN = "M12 33l-1.5-11l5.5 4.5l4-7l4 7l5.5-4.5l-1.5 11z";
const BATONS = "M12 41l2-2l14 15l-2 2zM28 41l-2-2l-14 15l2 2z";

const MARKS: Record<Rank, string> = {
  cadet: chevron(44),
  lieutenant: pip(43),
  captain: pip(34) + pip(49),
  colonel: star(29) + pip(48),
  general: star(28) + star(48),
  marshal: CROWN + BATONS,
};

/** A Rank's shoulder board. It is plain until the Rank is `gilded`. */
export function RankInsignia({ rank, gilded }: { rank: Rank; gilded: boolean }) {
  return (
    <svg class={gilded ? "insignia gilded" : "insignia"} viewBox="0 0 40 64" aria-hidden="true">
      <path class="board" d="M4 62V12L20 2l16 10v50z" />
      <circle cx="20" cy="12" r="2.2" />
      <path d={MARKS[rank]} />
    </svg>
  );
}
