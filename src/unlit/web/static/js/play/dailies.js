// The daily board's button, its streak, and the calendar of past days.

import { callQuietly, engineReady, isEngineReady, Latest } from "../api.js";
import { button, byId, counted, element, find, onClick, set } from "../dom.js";
import { dayName, noonOf } from "../layout-names.js";
import { delivered, keeper } from "./outbox.js";
import { isoDay, today } from "./today.js";
import { ONCE_LOADED, streakWords } from "./words.js";

const RESULTS = {
  unfinished: { mark: "…", words: "unfinished" },
  finished: { mark: "✓", words: "done with help" },
  clean: { mark: "✓", words: "done" },
  par: { mark: "★", words: "done at par" },
};
const WEEK = 7;
/** Weeks start on Monday, as the pars do. 1 January 2024 was one. */
const A_MONDAY = "2024-01-01";
/** A timer set for midnight would run late on a device that had slept, so the clock is watched. */
const CLOCK_WATCH_MS = 1000;

export class Dailies {
  /** The day that the button and the streak were last read for. */
  #day = today();
  #wasDone = false;
  #month = "";
  #thisMonth = "";
  #dialog = find("#calendar", HTMLDialogElement);
  #pages;
  #onPick;
  #refreshes;

  /**
   * @param {(day: string) => unknown} onPick
   * @param {AbortSignal} signal the page's
   */
  constructor(onPick, signal) {
    this.#onPick = onPick;
    this.#refreshes = new Latest(signal);
    this.#pages = new Latest(signal);
    onClick("calendar-close", () => this.#dialog.close());
    onClick("month-before", () => this.#turn(-1));
    onClick("month-after", () => this.#month < this.#thisMonth && this.#turn(1));
    const watch = setInterval(() => this.#day !== today() && this.refresh(), CLOCK_WATCH_MS);
    signal.addEventListener("abort", () => clearInterval(watch));
  }

  get isDoneToday() {
    return this.#wasDone && this.#day === today();
  }

  async refresh() {
    const isNewDay = this.#day !== today();
    this.#day = today();
    const finish = keeper.waitingFinish(this.#day);
    const isJustDone =
      finish !== undefined && isoDay(new Date(finish.touched * 1000)) === this.#day;
    this.#wasDone = (this.#wasDone && !isNewDay) || isJustDone;
    this.#showButton();
    if (isNewDay && this.#dialog.open) this.openCalendar();
    const { days, streak } = await calendarOf(monthOf(this.#day), this.#refreshes.next());
    this.#wasDone = Boolean(days[this.#day]?.onTime);
    this.#showButton();
    const done = this.isDoneToday ? ", done today" : "";
    byId("streak").textContent = `Calendar: ${streakWords(streak.current).toLowerCase()}${done}`;
  }

  #showButton() {
    set(byId("daily"), {
      "data-done": this.isDoneToday,
      "aria-label": this.isDoneToday && "Daily, done today",
    });
  }

  async openCalendar() {
    this.#thisMonth = monthOf(today());
    const shown = this.#showMonth(this.#thisMonth);
    if (isEngineReady()) await shown;
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** @param {number} months */
  #turn(months) {
    const first = noonOf(`${this.#month}-01`);
    first.setMonth(first.getMonth() + months);
    this.#month = monthOf(isoDay(first));
    return this.#showMonth(this.#month);
  }

  /** Days can be chosen before their results are known. @param {string} month */
  async #showMonth(month) {
    const signal = this.#pages.next();
    const blank = { month, today: today(), days: {} };
    if (!isEngineReady()) this.#draw(blank, `Your results ${ONCE_LOADED}`);
    await engineReady(signal);
    const calendar = await calendarOf(month, signal);
    const { current, longest } = calendar.streak;
    const best = longest ? ` Your longest is ${counted(longest, "day")}.` : "";
    this.#draw(calendar, `${streakWords(current)}.${best}`);
  }

  /**
   * @param {Omit<DailyCalendar, "streak">} calendar
   * @param {string} streaks
   */
  #draw(calendar, streaks) {
    const first = noonOf(`${calendar.month}-01`);
    this.#month = calendar.month;
    byId("month").textContent = first.toLocaleDateString(undefined, {
      month: "long",
      year: "numeric",
    });
    set(byId("month-after"), { "aria-disabled": this.#month >= this.#thisMonth });
    byId("streaks").textContent = streaks;
    const blanks = Array.from({ length: (first.getDay() + WEEK - 1) % WEEK }, () => element("i"));
    const days = daysFrom(first, daysIn(first)).map((day) => this.#dayButton(day, calendar));
    byId("days").replaceChildren(...weekdays(), ...blanks, ...days);
  }

  /**
   * @param {Date} date
   * @param {Omit<DailyCalendar, "streak">} calendar
   */
  #dayButton(date, calendar) {
    const day = isoDay(date);
    const { result = null, onTime = false } = calendar.days[day] ?? {};
    const { mark, words } = result ? RESULTS[result] : { mark: "", words: "" };
    const made = button([String(date.getDate()), element("small", {}, mark)], () => {
      this.#dialog.close();
      this.#onPick(day);
    });
    return set(made, {
      "aria-label": [dayName(day), words, onTime && "on the day"].filter(Boolean).join(", "),
      "aria-current": day === calendar.today && "date",
      "data-day": day,
      "data-on-time": onTime,
      disabled: day > calendar.today,
    });
  }
}

/**
 * A finish that is still on its way to the records counts too.
 * @param {string} month
 * @param {AbortSignal} signal
 */
async function calendarOf(month, signal) {
  await delivered();
  return callQuietly("records/calendar", { month, today: today() }, signal);
}

/** @param {string} day */
const monthOf = (day) => day.slice(0, -"-01".length);

function weekdays() {
  return daysFrom(noonOf(A_MONDAY), WEEK).map((day) => {
    const name = day.toLocaleDateString(undefined, { weekday: "narrow" });
    return element("span", { "aria-hidden": "true" }, name);
  });
}

/**
 * @param {Date} first
 * @param {number} count
 */
function daysFrom(first, count) {
  return Array.from({ length: count }, (_, offset) => {
    const day = new Date(first);
    day.setDate(first.getDate() + offset);
    return day;
  });
}

/** Day 0 of a month is the last of the month before. @param {Date} date */
const daysIn = (date) => new Date(date.getFullYear(), date.getMonth() + 1, 0).getDate();
