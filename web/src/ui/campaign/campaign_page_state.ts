import { signal } from "@preact/signals";
import { showDialog } from "../dialog_state.ts";

/** What the campaign page opens on. Without them, it chooses the campaign and the mission itself. */
export const campaignPage = signal<{ campaign?: string; mission?: string | null }>({});

/** Opens the campaign page, on the campaign with an id and on its mission with a key. */
export function showCampaign(campaign?: string, mission?: string | null): void {
  campaignPage.value = { campaign, mission };
  showDialog("campaign");
}
