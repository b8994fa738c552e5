//! Forecasting a user's own series with no settings. See docs/forecasting.md.
//!
//! Some classical methods and some reservoirs each forecast the series from many points in its past. The
//! forecast is their mean, weighted by how well they did, and its band is how far that mean was off.
//!
//! ```
//! use quantum_reservoir::base::executor::Serial;
//! use quantum_reservoir::series::forecast::{Forecaster, History};
//!
//! let sales = |month: usize| 100.0 + month as f64 + [9.0, 2.0, -4.0, -7.0][month % 4];
//! let history = History::of_values(&(0..60).map(sales).collect::<Vec<_>>(), 1, None)?;
//! let forecast = Forecaster::fit(&Serial, history, 6)?.forecast(&Serial, 6)?;
//! assert!((forecast.forecast[5][0] - sales(65)).abs() < 0.1);
//! # Ok::<(), quantum_reservoir::Error>(())
//! ```
//!
//! | item | job |
//! |---|---|
//! | [`History`] | Evenly spaced rows with their dates, from a table or from plain numbers |
//! | [`ForecastSession`] | The backtests and then the forecast, in bounded steps |
//! | [`Forecaster`] | What the backtests chose, which can be saved and forecasts any horizon |
//! | [`Forecast`] | The rows ahead with their band, and each method's score |

mod backtest;
mod calendar;
mod candidate;
mod clock;
mod example;
mod forecaster;
mod history;
mod report;
mod season;
mod session;
mod spelling;
mod table;

pub use candidate::Method;
pub use example::Example;
pub use forecaster::Forecaster;
pub use history::History;
pub use report::{Backtest, Forecast, MethodScore, Past};
pub use session::ForecastSession;
pub use table::{DateOrder, HistoryOptions};
