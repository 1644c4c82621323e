//! The Muon optimiser, which steps a matrix as far along its gradient's weak directions as along the
//! strong ones. The network's inputs are much alike, so it learns faster than Adam does.

use noughts::internals::network::add_scaled;

const MOMENTUM: f32 = 0.9;
/// A momentum below this is dropped, before it becomes a subnormal number, which is slow.
const NEGLIGIBLE: f32 = 1e-15;
/// The published polynomial of the Newton–Schulz iteration, which takes singular values near 1.
const POLYNOMIAL: [f32; 3] = [3.4445, -4.775, 2.0315];
const ITERATIONS: usize = 5;

/// Moves each weight by about `rate`.
pub fn step<const N: usize>(
    weights: &mut [[f32; N]],
    momentum: &mut [[f32; N]],
    gradient: &[[f32; N]],
    rate: f32,
) {
    let mut direction = gradient.to_vec();
    let both = momentum
        .iter_mut()
        .flatten()
        .zip(direction.as_flattened_mut());
    for (momentum, direction) in both {
        let kept = f32::from(momentum.abs() > NEGLIGIBLE) * MOMENTUM;
        *momentum = kept * *momentum + *direction;
        *direction += MOMENTUM * *momentum;
    }
    let size = (weights.len().max(N) as f32).sqrt();
    for (row, direction) in weights.iter_mut().zip(orthogonalised(direction)) {
        add_scaled(row, &direction, -rate * size);
    }
}

fn orthogonalised<const N: usize>(mut matrix: Vec<[f32; N]>) -> Vec<[f32; N]> {
    let squares: f32 = matrix.iter().flatten().map(|value| value * value).sum();
    let scale = 1.0 / (squares.sqrt() + 1e-9);
    matrix
        .iter_mut()
        .flatten()
        .for_each(|value| *value *= scale);
    let [linear, cubic, quintic] = POLYNOMIAL;
    for _ in 0..ITERATIONS {
        let gram = product(N, |row, inner| matrix[inner][row], &matrix);
        let mut factor = product(N, |row, inner| quintic * gram[row][inner], &gram);
        for (index, row) in factor.iter_mut().enumerate() {
            add_scaled(row, &gram[index], cubic);
            row[index] += linear;
        }
        matrix = product(matrix.len(), |row, inner| matrix[row][inner], &factor);
    }
    matrix
}

fn product<const N: usize>(
    rows: usize,
    left: impl Fn(usize, usize) -> f32,
    right: &[[f32; N]],
) -> Vec<[f32; N]> {
    let of_row = |row| {
        let mut sum = [0.0; N];
        for (inner, other) in right.iter().enumerate() {
            add_scaled(&mut sum, other, left(row, inner));
        }
        sum
    };
    (0..rows).map(of_row).collect()
}

#[test]
fn weak_and_strong_directions_come_out_alike() {
    let result = orthogonalised(vec![[30.0, 0.0], [0.0, -1.0], [0.0, 0.0]]);
    for size in [result[0][0], -result[1][1]] {
        assert!((0.6..1.3).contains(&size), "{result:?}");
    }
    assert_eq!([result[0][1], result[1][0], result[2][0]], [0.0; 3]);
}
