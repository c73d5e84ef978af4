//! Many short lists in two flat arrays.

use std::ops::{Index, IndexMut, Range};

/// Lists numbered from zero, stored one after another (compressed sparse rows).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lists<T> {
    /// Where each list starts in `items`, and then where the last one ends. With no lists it may be
    /// empty, so that making one costs no allocation.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), items: Vec::new() }
    }
}

impl<T> Lists<T> {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        Self { starts: Vec::with_capacity(lists + 1), items: Vec::with_capacity(items) }
    }

    /// Deals each item to the list that it is paired with, by a stable counting sort.
    pub fn grouped(lists: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self
    where
        T: Copy + Default,
    {
        // The counts are kept two entries ahead, so that dealing leaves each start where it belongs.
        let mut starts = vec![0_u32; lists + 2];
        pairs.clone().for_each(|(list, _)| starts[list as usize + 2] += 1);
        let mut total = 0_u32;
        for start in &mut starts {
            total = total.checked_add(*start).expect("fewer than 2^32 items");
            *start = total;
        }
        let mut items = vec![T::default(); total as usize];
        pairs.for_each(|(list, item)| {
            let next = &mut starts[list as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, items }
    }

    /// The number of lists.
    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// Adds a list at the end.
    #[inline]
    pub fn push(&mut self, items: impl IntoIterator<Item = T>) {
        if self.starts.is_empty() {
            self.starts.push(0);
        }
        self.items.extend(items);
        self.starts.push(u32::try_from(self.items.len()).expect("fewer than 2^32 items"));
    }

    pub fn clear(&mut self) {
        self.starts.clear();
        self.items.clear();
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| &self[list])
    }

    /// The items of all lists, in order.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    pub fn into_items(self) -> Vec<T> {
        self.items
    }

    /// Where a list is among [`Self::items`].
    #[inline]
    pub fn range(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.range(list)]
    }
}

impl<T> IndexMut<usize> for Lists<T> {
    #[inline]
    fn index_mut(&mut self, list: usize) -> &mut [T] {
        let range = self.range(list);
        &mut self.items[range]
    }
}
