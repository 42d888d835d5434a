use glam::{UVec2, uvec2};

/// Packs rectangles into square pages, in rows. Give it the tallest first, and little room is lost.
#[derive(Clone, Debug)]
pub struct Shelves {
    side: u32,
    next: UVec2,
    /// The size that each page needs so far.
    pub pages: Vec<UVec2>,
}

impl Shelves {
    /// Corners lie on multiples of this, so that a part's first mipmaps hold nothing of its neighbours.
    const GRID: u32 = 4;

    /// Pages of at most `side` pixels each way.
    pub fn new(side: u32) -> Self {
        Self { side, next: UVec2::ZERO, pages: Vec::new() }
    }

    /// The page and the top left corner of a place for something no larger than a page.
    pub fn place(&mut self, size: UVec2) -> (usize, UVec2) {
        let size = uvec2(size.x.next_multiple_of(Self::GRID), size.y.next_multiple_of(Self::GRID));
        debug_assert!(size.max_element() <= self.side);
        if self.next.x + size.x > self.side {
            self.next = uvec2(0, self.pages.last().map_or(0, |page| page.y));
        }
        if self.pages.is_empty() || self.next.y + size.y > self.side {
            self.pages.push(UVec2::ZERO);
            self.next = UVec2::ZERO;
        }
        let (page, corner) = (self.pages.len() - 1, self.next);
        self.pages[page] = self.pages[page].max(corner + size);
        self.next.x += size.x;
        (page, corner)
    }
}
