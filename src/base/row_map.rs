//! What every kernel between the encoding and the readout has in common.

use num_complex::Complex32;

/// A fixed map from one row of inputs to one row of responses.
pub trait RowMap: Send + Sync {
    /// Fills `responses` row by row. `first` numbers the first row, for maps that draw noise.
    fn respond(&self, inputs: &[f32], first: u64, responses: &mut [f32]);

    /// As [`Self::respond`], but a row's responses depend only on the row and on its key, to the last bit.
    /// A map must define this if it makes any use of the rows' numbers.
    fn respond_by_key(&self, inputs: &[f32], _keys: &[u64], responses: &mut [f32]) {
        self.respond(inputs, 0, responses);
    }

    /// As [`Self::respond`], for rows of a run that come in any order. A map that draws noise must define
    /// this. To any other, the first number only tells how long the run is.
    fn respond_in_run(&self, inputs: &[f32], numbers: &[u64], responses: &mut [f32]) {
        self.respond(inputs, numbers[0], responses);
    }

    /// The 2^N columns of its matrix, up to one common phase, if the map is a unitary on so many `qubits`.
    fn columns_of_unitary(&self, _qubits: usize) -> Option<Vec<Complex32>> {
        None
    }

    /// How many rows a call should get to run at full speed.
    fn batch(&self) -> usize {
        32
    }
}
