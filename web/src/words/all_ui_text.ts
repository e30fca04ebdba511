/**
 * The catalogue of all the text that the client displays. The names of units, terrain and Stances
 * come from the ruleset.
 */

import { staffWords } from "./ai_ranks_and_advice.ts";
import { battleWords } from "./battles.ts";
import { campaignWords } from "./campaigns.ts";
import { careerWords } from "./career.ts";
import { cityAndResourceWords } from "./cities_and_resources.ts";
import { realmPanelWords } from "./city_management.ts";
import { combatWords } from "./combat.ts";
import { controlsAndListsWords } from "./controls_and_lists.ts";
import { dangerWords } from "./danger.ts";
import { dispatchWords } from "./dispatch.ts";
import { economyWords } from "./economy.ts";
import { gameReviewWords } from "./game_review.ts";
import { gameScreenWords } from "./game_screen.ts";
import { givingOrdersWords } from "./giving_orders.ts";
import { multiplayerWords } from "./hot_seat_and_links.ts";
import { lessonWords } from "./lessons.ts";
import { mapEditorWords } from "./map_editor.ts";
import { mapKeyWords } from "./map_key.ts";
import { mapLabelWords } from "./map_labels.ts";
import { momentWords } from "./moments_and_music.ts";
import { nationWords } from "./nations.ts";
import { newGameWords } from "./new_game.ts";
import { objectiveWords } from "./objectives.ts";
import { onlineWords } from "./online.ts";
import { orderWarningWords } from "./order_warnings.ts";
import { postureWords } from "./posture_targets_and_unit_status.ts";
import { rulebookSearchWords } from "./rulebook_search.ts";
import { scriptEditorWords } from "./script_editor.ts";
import { titleAndSetupWords } from "./title_and_setup.ts";
import { turnReportWords } from "./turn_reports.ts";
import { unitOrderWords } from "./unit_panel_tabs.ts";
import { upgradeWords } from "./upgrades.ts";
import { victoryWords } from "./victory_and_replay.ts";
import { workshopWords } from "./workshop.ts";

export const words = {
  ...titleAndSetupWords,
  ...gameScreenWords,
  ...newGameWords,
  ...nationWords,
  ...givingOrdersWords,
  ...orderWarningWords,
  ...postureWords,
  ...unitOrderWords,
  ...combatWords,
  ...momentWords,
  ...dangerWords,
  ...cityAndResourceWords,
  ...economyWords,
  ...realmPanelWords,
  ...mapKeyWords,
  ...mapLabelWords,
  ...turnReportWords,
  ...dispatchWords,
  ...battleWords,
  ...victoryWords,
  ...gameReviewWords,
  ...careerWords,
  ...staffWords,
  ...controlsAndListsWords,
  ...lessonWords,
  ...objectiveWords,
  ...campaignWords,
  rulebookSearch: rulebookSearchWords,
  ...multiplayerWords,
  ...upgradeWords,
  ...onlineWords,
  ...workshopWords,
  ...mapEditorWords,
  ...scriptEditorWords,
};
