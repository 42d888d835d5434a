use serde::{Deserialize, Serialize};

/// Rows of floats in fixed point. Each column is stored whole, as differences, which are short as
/// varints and compress well. The step is a power of two, so round values stay exact.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Numbers {
    step: f32,
    differences: Vec<i32>,
}

impl Numbers {
    /// The largest size of a number that can be stored.
    pub const LARGEST: f32 = 1e18;

    /// Stores rows of `width` values, each to within 2^−`bits` of the largest. `bits` is at most 24.
    #[cfg(feature = "import")]
    pub fn pack(values: &[f32], width: usize, bits: i32) -> Self {
        let largest = values.iter().fold(0.0, |largest, value| value.abs().max(largest));
        let (fraction, exponent) = libm::frexpf(largest);
        let exponent = exponent - i32::from(fraction == 0.5);
        Self::pack_by(values, width, libm::ldexpf(1.0, (exponent - bits).max(-100)))
    }

    /// Stores rows of `width` values, each rounded to a multiple of `step`.
    pub fn pack_by(values: &[f32], width: usize, step: f32) -> Self {
        let mut differences = Vec::with_capacity(values.len());
        for column in 0..width {
            let mut last = 0;
            for value in values.iter().skip(column).step_by(width) {
                let fixed = (value / step).round() as i32;
                differences.push(fixed - last);
                last = fixed;
            }
        }
        Self { step, differences }
    }

    /// How many numbers there are, in all rows together.
    pub fn len(&self) -> usize {
        self.differences.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.differences.is_empty()
    }

    /// The numbers, row by row.
    pub fn unpack(&self, width: usize) -> Vec<f32> {
        let rows = self.len() / width;
        let mut values = vec![0.0; rows * width];
        for (column, differences) in self.differences.chunks(rows.max(1)).take(width).enumerate() {
            let mut fixed = 0_i32;
            for (value, &difference) in
                values.iter_mut().skip(column).step_by(width).zip(differences)
            {
                fixed = fixed.wrapping_add(difference);
                *value = fixed as f32 * self.step;
            }
        }
        values
    }

    /// The rows as vectors or arrays of `f32`.
    pub fn rows<T: bytemuck::Pod>(&self) -> Vec<T> {
        bytemuck::cast_slice(&self.unpack(size_of::<T>() / 4)).to_vec()
    }

    /// Whether it holds just this many numbers, all finite.
    pub(crate) fn holds(&self, count: usize) -> bool {
        self.len() == count && (0.0..=Self::LARGEST).contains(&self.step)
    }
}

/// Vertex indices, in a mesh whose vertices stand in order of first use. Each is stored as its
/// distance below the next new vertex.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Indices(Vec<u32>);

impl Indices {
    /// Stores indices, of which none may be more than one above all before it.
    #[cfg(feature = "import")]
    pub fn pack(indices: &[u32]) -> Self {
        let mut next = 0;
        let distances = indices.iter().map(|&index| {
            let distance = next - index;
            next += u32::from(distance == 0);
            distance
        });
        Self(distances.collect())
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The indices. In a damaged list, some are out of range.
    pub fn unpack(&self) -> impl Iterator<Item = u32> {
        let mut next = 0_u32;
        self.0.iter().map(move |&distance| {
            let index = next.checked_sub(distance).unwrap_or(u32::MAX);
            next += u32::from(distance == 0);
            index
        })
    }
}
