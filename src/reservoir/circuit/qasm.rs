//! OpenQASM, written out in full and with standard gates only, so that any loader takes it.

use super::{Circuit, Gate};

choices! {
    pub enum Version {
        Two = "2",
        Three = "3",
    }
}

impl Circuit {
    /// Qubit l is measured into bit l, so a Qiskit bit string read as a number is the basis index.
    pub fn qasm(&self, version: Version) -> String {
        let n = self.qubits;
        let (head, tail) = match version {
            Version::Two => (
                format!("OPENQASM 2.0;\ninclude \"qelib1.inc\";\nqreg q[{n}];\ncreg c[{n}];\n"),
                "measure q -> c;\n",
            ),
            Version::Three => (
                format!("OPENQASM 3.0;\ninclude \"stdgates.inc\";\nqubit[{n}] q;\nbit[{n}] c;\n"),
                "c = measure q;\n",
            ),
        };
        let lines = |gates: &[Gate]| gates.iter().map(line).collect::<String>();
        let periods = format!("// period\n{}", lines(&self.period)).repeat(self.periods);
        [&head, "// encoding\n", &lines(&self.encoding), &periods, tail].concat()
    }
}

/// OpenQASM 2 wants a decimal point in every real number, which rules out Rust's shortest form.
fn line(gate: &Gate) -> String {
    match *gate {
        Gate::U3 { qubit, theta, phi } => format!("u3({theta:.12},{phi:.12},0) q[{qubit}];\n"),
        Gate::Rx { qubit, angle } => format!("rx({angle:.12}) q[{qubit}];\n"),
        Gate::Ry { qubit, angle } => format!("ry({angle:.12}) q[{qubit}];\n"),
        Gate::Rz { qubit, angle } => format!("rz({angle:.12}) q[{qubit}];\n"),
        Gate::Cx { control, qubit } => format!("cx q[{control}],q[{qubit}];\n"),
    }
}
