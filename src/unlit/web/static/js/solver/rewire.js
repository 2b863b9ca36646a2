// Changes to a wiring. Each returns a new one. No DOM here.

/** Whether each light is also the button of the same name. @param {WiringForm} wiring */
export const hasLightsAsButtons = ({ lights, buttons }) =>
  lights.length === buttons.length && buttons.every(({ name }, index) => name === lights[index]);

/**
 * What a button adds to a light, and 0 where they are not linked.
 * @param {Pick<WiredButton, "changes" | "amounts">} button
 * @param {number} light
 */
export function amountOf({ changes = [], amounts }, light) {
  const link = changes.indexOf(light);
  return link < 0 ? 0 : (amounts?.[link] ?? 1);
}

/**
 * @param {WiringForm} wiring
 * @param {number} button
 * @param {number} light
 * @param {number} amount
 * @returns {WiringForm}
 */
export function link({ lights, buttons }, button, light, amount) {
  const amounts = lights.map((_, other) => amountOf(buttons[button], other)).with(light, amount);
  return { lights, buttons: buttons.with(button, wired(buttons[button].name, amounts)) };
}

/**
 * @param {WiringForm} wiring
 * @param {number} count
 * @returns {WiringForm}
 */
export function withLights(wiring, count) {
  const lights = resized(wiring.lights, count, "L");
  const buttons = wiring.buttons.map((button) =>
    wired(
      button.name,
      lights.map((_, light) => amountOf(button, light)),
    ),
  );
  if (!hasLightsAsButtons(wiring)) return { lights, buttons };
  return { lights, buttons: lights.map((name, own) => buttons[own] ?? { name, changes: [own] }) };
}

/**
 * A ready-made wiring, with the names and the buttons that the user changed in one of another size.
 * @param {WiringForm} made
 * @param {WiringForm} usual the other, as it was made
 * @param {WiringForm} own the other, as it is now
 * @returns {WiringForm}
 */
export function withEdits(made, usual, own) {
  const { lights, buttons } = withLights(own, made.lights.length);
  /** @param {number} button */
  const isEdited = (button) =>
    button < own.buttons.length &&
    own.lights.some(
      (_, light) => amountOf(own.buttons[button], light) !== amountOf(usual.buttons[button], light),
    );
  return {
    lights,
    buttons: buttons.map((button, index) =>
      isEdited(index) ? button : { ...made.buttons[index], name: button.name },
    ),
  };
}

/**
 * @param {WiringForm} wiring
 * @param {number} count
 * @returns {WiringForm}
 */
export function withButtons({ lights, buttons }, count) {
  const names = resized(
    buttons.map(({ name }) => name),
    count,
    "B",
  );
  return { lights, buttons: names.map((name, index) => buttons[index] ?? { name, changes: [] }) };
}

/**
 * A light that is its own button keeps one name for both, and the goal and the locks follow it.
 * @param {Form} form
 * @param {WiringForm} wiring
 * @param {"light" | "button"} kind
 * @param {number} index
 * @param {string} name
 * @returns {Form} what changes
 */
export function rename(form, wiring, kind, index, name) {
  let { lights, buttons } = wiring;
  let { picture, locked } = form;
  if (kind === "light") {
    const old = lights[index];
    lights = lights.with(index, name);
    picture = picture
      ?.filter((entry) => entry.name !== name)
      .map((entry) => (entry.name === old ? { ...entry, name } : entry));
  }
  if (kind === "button" || hasLightsAsButtons(wiring)) {
    const old = buttons[index].name;
    buttons = buttons.with(index, { ...buttons[index], name });
    locked = locked?.filter((other) => other !== name).map((one) => (one === old ? name : one));
  }
  return { wiring: { lights, buttons }, picture, locked };
}

/**
 * @param {string} name
 * @param {number[]} amounts for every light
 * @returns {WiredButton}
 */
function wired(name, amounts) {
  const changes = [...amounts.keys()].filter((light) => amounts[light]);
  return { name, changes, amounts: changes.map((light) => amounts[light]) };
}

/**
 * A new name counts on from the last, so "plate 5" is followed by "plate 6".
 * @param {string[]} names
 * @param {number} count
 * @param {string} usualStem for when the last name has no number
 */
function resized(names, count, usualStem) {
  const stem = names.at(-1)?.match(/^(.*?)\d+$/)?.[1] ?? usualStem;
  const result = names.slice(0, count);
  for (let number = names.length + 1; result.length < count; number += 1) {
    if (!result.includes(stem + number)) result.push(stem + number);
  }
  return result;
}
