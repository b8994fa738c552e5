import { type Forecasted, ForecastSession, forecastFrom } from "../../pkg/core.js";
import { breathe } from "../core/breathe.js";
import { SLICE_MS, startCore } from "./core.js";
import type { ForecastOptions, ForecastResult, SeriesData } from "./types.js";

function checkHorizon(horizon: number): void {
  if (!Number.isInteger(horizon) || horizon < 0 || horizon > 1e9)
    throw new Error(`horizon must be a whole number of steps, not ${horizon}`);
}

const resultOf = ({ forecast, csv, file }: Forecasted): ForecastResult => ({
  ...forecast,
  csv: () => csv,
  save: () => new TextEncoder().encode(file),
});

async function openSession(
  data: SeriesData,
  horizon: number,
  read: ForecastOptions["read"] = {},
): Promise<ForecastSession> {
  if (data instanceof Blob) {
    const bytes = new Uint8Array(await data.arrayBuffer());
    return ForecastSession.ofTable(data instanceof File ? data.name : "the table", bytes, read, horizon);
  }
  const { season, ...others } = read;
  const [spare] = Object.keys(others);
  if (spare) throw new Error(`${spare} has no effect on arrays`);
  if (typeof data !== "object" || !(data?.length > 0))
    throw new Error("a series is a File, or a list of numbers or of rows");
  const rows = Array.from<unknown, unknown[]>(data, (row) =>
    typeof row === "object" && row ? Array.from(row as ArrayLike<unknown>) : [row],
  );
  const width = rows[0]?.length ?? 0;
  const faulty = rows.findIndex(
    (row) => row.length !== width || row.some((value) => typeof (value ?? 0) !== "number"),
  );
  if (faulty >= 0) throw new Error(`row ${faulty + 1} must be ${width} numbers, with null or NaN for a gap`);
  const values = Float64Array.from(rows.flat(), (value) => Number(value ?? Number.NaN));
  return ForecastSession.ofValues(values, width, season ?? undefined, horizon);
}

/** Forecasts a table or plain numbers in this thread, in short steps. */
export async function forecast(data: SeriesData, options: ForecastOptions = {}): Promise<ForecastResult> {
  const { horizon = 12, read, signal, onProgress, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown) throw new Error(`forecast has no option “${unknown}”; choices about the table go in { read }`);
  checkHorizon(horizon);
  await startCore();
  const session = await openSession(data, horizon, read);
  try {
    for (;;) {
      onProgress?.(session.progress());
      await breathe();
      signal?.throwIfAborted();
      const done = session.advance(SLICE_MS);
      if (done) return resultOf(done);
    }
  } finally {
    session.free();
  }
}

/** Forecasts again from what `save()` or `qrc forecast --out` wrote, with no new backtests. */
export async function forecastSaved(file: Uint8Array | ArrayBuffer, horizon = 12): Promise<ForecastResult> {
  checkHorizon(horizon);
  await startCore();
  return resultOf(forecastFrom(new Uint8Array(file), horizon));
}
