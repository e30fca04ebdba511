/** The campaigns and scenarios on offer: the built-in ones, which are fetched, and the player's own. */

import { computed, signal } from "@preact/signals";
import type { Campaign, Pack, ScenarioLibrary } from "../protocol.ts";
import { fetchScenarioLibrary } from "../runtime/scenario_library_file.ts";
import { readStored, writeStored } from "../storage/preferences.ts";
import type { WorkshopLibrary } from "../workshop/installed_mod_library.ts";

/** A campaign with the packs that it is played under. `id` tells it from any other on offer. */
export interface OfferedCampaign {
  readonly id: string;
  readonly campaign: Campaign;
  readonly packs: readonly Pack[];
  /** Whether it is from the player's workshop. */
  readonly own: boolean;
}

const CHOSEN_KEY = "campaign";
const NO_PACKS: readonly Pack[] = [];

export class ScenarioCatalogue {
  /** Null until it has been fetched. */
  readonly builtIn = signal<ScenarioLibrary | null>(null);
  /** True if the last attempt to fetch it failed. */
  readonly failed = signal(false);
  /** The id of the campaign that the player chose last. */
  readonly chosenId = signal(readStored<string>("localStorage", CHOSEN_KEY));

  readonly campaigns = computed((): OfferedCampaign[] => [
    ...(this.builtIn.value?.campaigns ?? []).map((campaign) => {
      return { id: campaign.key, campaign, packs: NO_PACKS, own: false };
    }),
    ...this.#workshop
      .enabled("campaign")
      .flatMap(({ id, work: { campaign } }) =>
        campaign ? { id, campaign, packs: this.#workshop.packs.value, own: true } : [],
      ),
  ]);

  readonly #workshop: WorkshopLibrary;
  #loading: Promise<void> | null = null;

  constructor(workshop: WorkshopLibrary) {
    this.#workshop = workshop;
  }

  /** Fetches the built-in content, unless it is here already. It never rejects. */
  load(): Promise<void> {
    this.failed.value = false;
    this.#loading ??= fetchScenarioLibrary().then(
      (library) => {
        this.builtIn.value = library;
      },
      () => {
        this.#loading = null;
        this.failed.value = true;
      },
    );
    return this.#loading;
  }

  choose(id: string): void {
    this.chosenId.value = id;
    writeStored("localStorage", CHOSEN_KEY, id);
  }

  /** Returns the campaign with a key. A player's copy may have the same key as the original. */
  campaignWith(key: string | null): OfferedCampaign | undefined {
    const found = this.campaigns.value.filter(({ campaign }) => campaign.key === key);
    return found.find(({ id }) => id === this.chosenId.value) ?? found[0];
  }
}
