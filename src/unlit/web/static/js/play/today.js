// Days by the player's own clock, written as 2027-01-31.

/** @param {Date} date */
export const isoDay = (date) =>
  [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");

export const today = () => isoDay(new Date());
