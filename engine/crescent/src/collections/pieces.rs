use std::any::{Any, TypeId};

/// The optional pieces that a game has used so far, at most one of each type. Holding them by type
/// means that the loop never names one, so the linker drops those that a game leaves alone.
#[derive(Default)]
pub(crate) struct Pieces(Vec<(TypeId, Box<dyn Any>)>);

impl Pieces {
    pub fn insert<T: Any>(&mut self, piece: T) {
        self.0.push((TypeId::of::<T>(), Box::new(piece)));
    }

    #[inline]
    pub fn has<T: Any>(&self) -> bool {
        self.position::<T>().is_some()
    }

    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0[self.position::<T>()?].1.downcast_ref()
    }

    #[inline]
    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        let index = self.position::<T>()?;
        self.0[index].1.downcast_mut()
    }

    pub fn take<T: Any>(&mut self) -> Option<T> {
        Some(*self.0.remove(self.position::<T>()?).1.downcast().ok()?)
    }

    /// Two different pieces at once.
    pub fn pair<A: Any, B: Any>(&mut self) -> Option<(&mut A, &mut B)> {
        let indices = [self.position::<A>()?, self.position::<B>()?];
        let [(_, a), (_, b)] = self.0.get_disjoint_mut(indices).ok()?;
        Some((a.downcast_mut()?, b.downcast_mut()?))
    }

    #[inline]
    fn position<T: Any>(&self) -> Option<usize> {
        self.0.iter().position(|(id, _)| *id == TypeId::of::<T>())
    }
}
