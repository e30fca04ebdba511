import type { Signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Scene } from "../../map/scene_types.ts";
import type { OrderComparison, TurnOrders, View } from "../../protocol.ts";
import { orderLines } from "../../review/order_lines.ts";
import type { TurnReview } from "../../review/review_model.ts";
import { type Picture, picturesOf, type TurnPictures } from "../../review/review_scenes.ts";
import { type Narrator, realmName } from "../../review/swing_text.ts";
import { locationText } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { compact } from "../responsive_layout.ts";
import { RadioGroup } from "../widgets/form_fields.tsx";
import { StaticMapPicture } from "../widgets/StaticMapPicture.tsx";

const { pictures: say, orders: sayOrders } = words.review;

export type PictureName = keyof TurnPictures;

interface Props {
  review: TurnReview;
  narrator: Narrator;
  fullGround: Scene["ground"];
  /** The one picture that a small screen shows. */
  chosen: Signal<PictureName>;
}

/** What happened in a turn, beside the orders that were given and those of the Staff. */
export function ReviewedTurnPanel({ review, narrator, fullGround, chosen }: Props) {
  const { orders, before } = review;
  const pictures = useMemo(() => picturesOf(review, fullGround), [review, fullGround]);
  const realm = before.seat === narrator.you ? null : realmName(narrator, before.seat);
  const titles = { happened: say.happened, given: say.given(realm), staff: say.staff };
  const picture = (name: PictureName) => (
    <MapPicture key={name} picture={pictures[name]} title={titles[name]} view={narrator.view} />
  );
  if (!orders) {
    return (
      <div class="reviewed-turn">
        {picture("happened")}
        <p class="note">{sayOrders.out(realmName(narrator, before.seat))}</p>
      </div>
    );
  }
  const lines = (side: TurnOrders) => <OrderLines view={before} orders={orders} side={side} />;
  if (compact.value) {
    const names = { ...titles, given: realm ? say.givenShort : titles.given };
    const options = (Object.keys(names) as PictureName[]).map((value) => ({
      value,
      name: names[value],
    }));
    const choose = (name: PictureName) => {
      chosen.value = name;
    };
    return (
      <div class="reviewed-turn">
        <div class="picture-choice">
          <RadioGroup label={say.label} options={options} value={chosen.value} onChange={choose} />
          {picture(chosen.value)}
        </div>
        {(["given", "staff"] as const).map((side) => (
          <section key={side} aria-label={titles[side]}>
            <h4>{titles[side]}</h4>
            {lines(orders[side])}
          </section>
        ))}
        <StaffOpinion orders={orders} />
      </div>
    );
  }
  return (
    <div class="reviewed-turn">
      <section aria-label={titles.happened}>
        <h4>
          {titles.happened} <span class="note">{say.unfogged}</span>
        </h4>
        {picture("happened")}
        <StaffOpinion orders={orders} />
      </section>
      {(["given", "staff"] as const).map((side) => (
        <section key={side} aria-label={titles[side]}>
          <h4>{titles[side]}</h4>
          {picture(side)}
          {lines(orders[side])}
        </section>
      ))}
    </div>
  );
}

function MapPicture(props: { picture: Picture | null; title: string; view: View }) {
  const { picture, title, view } = props;
  if (!picture) return null;
  const label = say.of(title, locationText(view, picture.place));
  return <StaticMapPicture scene={picture.scene} fit={picture.area} label={label} />;
}

function OrderLines(props: { view: View; orders: OrderComparison; side: TurnOrders }) {
  const lines = orderLines(props.view, props.orders, props.side);
  if (lines.length === 0) return <p class="note">{sayOrders.noUnits}</p>;
  return (
    <ul class="order-lines">
      {lines.map(({ who, doing }, index) => (
        <li key={index}>
          {who && <b>{sayOrders.who(who)} </b>}
          {doing}
        </li>
      ))}
    </ul>
  );
}

function StaffOpinion({ orders: { aim, agreed, given } }: { orders: OrderComparison }) {
  return (
    <p class="staff-opinion">
      {sayOrders.aim(words.staff.aims[aim])}{" "}
      {given.units.length > 0 && sayOrders.agreed(agreed.length, given.units.length)}{" "}
      <span class="note">{sayOrders.fair}</span>
    </p>
  );
}
