//! Calls from Rust, since Miri cannot run `tests/interface.c`. Each test holds the pointers that it
//! is given for as long as the header allows, and only then reads through them.
//!
//! SAFETY, throughout: the calls keep to the header's rules.

use crate::{cancel::*, curves::*, intersections::*, noding::*, predicates::*, status::*};
use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};
use std::slice::from_raw_parts;
use std::sync::atomic::{AtomicPtr, Ordering};

/// What a call writes to an output that was not initialised.
unsafe fn written<T>(call: impl FnOnce(*mut T) -> toleft_status) -> T {
    let mut output = MaybeUninit::uninit();
    assert_eq!(call(output.as_mut_ptr()), TOLEFT_OK);
    unsafe { output.assume_init() }
}

unsafe fn list_of(segments: &[[f64; 4]]) -> *mut toleft_curves {
    unsafe {
        let curves = written(|curves| toleft_curves_new(curves));
        let status = toleft_curves_add_segments(curves, segments.as_ptr().cast(), segments.len());
        assert_eq!((status, toleft_curves_count(curves)), (TOLEFT_OK, segments.len()));
        curves
    }
}

#[test]
fn predicates_read_their_points_and_fill_their_outputs() {
    let points = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, -1.0]];
    let [o, x, y, z] = points.each_ref().map(|point| point.as_ptr());
    let segments = [[0.0, 0.0, 2.0, 2.0], [3.0, 3.0, 1.0, 1.0]];
    let [a, b] = segments.each_ref().map(|ends| ends.as_ptr());
    unsafe {
        assert!(written(|is_left| toleft_to_left(o, x, y, is_left)));
        assert_eq!(written(|sign| toleft_orient2d(o, y, x, sign)), -1);
        assert_eq!(written(|sign| toleft_incircle(o, x, y, x, sign)), 0);
        assert_eq!(written(|sign| toleft_orient3d(o, x, y, z, sign)), 1);
        assert_eq!(written(|sign| toleft_insphere(o, x, y, z, x, sign)), 0);
        let mut count = 0;
        let ends: [f64; 4] = written(|ends: *mut [f64; 4]| {
            toleft_segment_intersection(a, b, ends.cast(), &raw mut count)
        });
        assert_eq!((count, ends), (2, [1.0, 1.0, 2.0, 2.0]));
    }
}

#[test]
fn rows_outlive_their_lists_and_later_calls() {
    unsafe {
        let first = list_of(&[[0.0, 0.0, 4.0, 0.0]]);
        let second = list_of(&[[0.0, -1.0, 1.0, 2.0]]);
        let ray = [3.0, 0.0, 5.0, 0.0];
        assert_eq!(toleft_curves_add(second, TOLEFT_RAY, ray.as_ptr(), 4), TOLEFT_OK);
        let found = written(|found| toleft_intersections(first, second, null(), found));
        toleft_curves_free(first);
        toleft_curves_free(second);

        let rows: Vec<_> =
            (0..toleft_found_count(found)).map(|row| toleft_found_row(found, row)).collect();
        let text = written(|text| toleft_found_exact(found, 0, text));
        let read = |&row: &*const toleft_row| {
            let curves = from_raw_parts((*row).curves, (*row).curve_count);
            ((*row).kind, curves.iter().map(|id| (id.layer, id.index)).collect())
        };
        let expected =
            [(TOLEFT_CROSS, 0), (TOLEFT_TOUCH, 1), (TOLEFT_TOUCH, 1), (TOLEFT_OVERLAP, 1)];
        let expected = expected.map(|(kind, index)| (kind, vec![(0, 0), (1, index)]));
        assert_eq!(rows.iter().map(read).collect::<Vec<_>>(), expected);
        toleft_found_free(found);
        assert_eq!(CStr::from_ptr(text), c"1/3 0");
        toleft_text_free(text);
    }
}

#[test]
fn threads_share_a_result() {
    let (circle, line) = ([0.0, 0.0, 2.0], [0.0, 1.0, 1.0, 1.0]);
    unsafe {
        let found = written(|found| {
            toleft_intersection(
                TOLEFT_CIRCLE,
                circle.as_ptr(),
                3,
                TOLEFT_LINE,
                line.as_ptr(),
                4,
                found,
            )
        });
        let shared = AtomicPtr::new(found);
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| {
                    let found = shared.load(Ordering::Relaxed);
                    assert_eq!(toleft_found_exact(found, 1, &mut null_mut()), TOLEFT_IRRATIONAL);
                    assert_eq!((*toleft_found_row(found, 1)).point, [3f64.sqrt(), 1.0]);
                });
            }
        });
        toleft_found_free(found);
    }
}

#[test]
fn a_switch_stops_only_the_threads_that_heed_it() {
    let search = || unsafe {
        let (curves, mut found) =
            (list_of(&[[0.0, 0.0, 1.0, 1.0], [0.0, 1.0, 1.0, 0.0]]), null_mut());
        let status = toleft_intersections(curves, null(), null(), &raw mut found);
        toleft_found_free(found);
        toleft_curves_free(curves);
        status
    };
    unsafe {
        let cancel = written(|cancel| toleft_cancel_new(cancel));
        assert_eq!(toleft_cancel_with(cancel), TOLEFT_OK);
        let shared = AtomicPtr::new(cancel);
        let other = std::thread::spawn(move || {
            toleft_cancel_request(shared.into_inner());
            search()
        });
        assert_eq!((other.join().unwrap(), search()), (TOLEFT_OK, TOLEFT_CANCELLED));
        assert_eq!(toleft_cancel_with(null()), TOLEFT_OK);
        toleft_cancel_free(cancel);
    }
}

#[test]
fn edges_outlive_their_list_and_later_calls() {
    let size = size_of::<toleft_node_options>();
    let options = toleft_node_options { size, threads: 1, grid: [1.0, 10.0], flatten: 0.0 };
    unsafe {
        let curves = list_of(&[[0.0, 0.0, 1.0, 1.0], [0.0, 1.0, 1.0, 0.0], [7.0, 7.0, 7.01, 7.0]]);
        let network = written(|network| toleft_node(curves, &options, network));
        toleft_curves_free(curves);

        let (edge, collapse) =
            (toleft_network_edge(network, 3), toleft_network_collapse(network, 0));
        assert_eq!(toleft_network_edge_count(network), 4);
        assert_eq!(toleft_network_collapse_count(network), 1);
        assert_eq!(toleft_network_grid(network), 0.1);
        assert!(toleft_network_drift(network) > 0.0);
        assert_eq!(from_raw_parts((*edge).points, 2 * (*edge).point_count), [0.5, 0.5, 1.0, 0.0]);
        assert_eq!(from_raw_parts((*edge).sources, (*edge).source_count), [1]);
        assert_eq!(((*collapse).curve, (*collapse).point), (2, [7.0, 7.0]));
        toleft_network_free(network);
    }
}

#[test]
fn options_are_read_as_far_as_their_size() {
    #[repr(C)]
    struct Newer(toleft_search_options, usize);

    let window = [2.0, 2.0, 3.0, 3.0];
    let older = [size_of::<[usize; 2]>(), 1];
    let known =
        toleft_search_options { size: size_of::<Newer>(), threads: 1, window: window.as_ptr() };
    let newer = Newer(known, 0);
    unsafe {
        let curves = list_of(&[[0.0, 0.0, 1.0, 1.0], [0.0, 1.0, 1.0, 0.0]]);
        for (options, rows) in [((&raw const older).cast(), 1), ((&raw const newer).cast(), 0)] {
            let found = written(|found| toleft_intersections(curves, null(), options, found));
            assert_eq!(toleft_found_count(found), rows);
            toleft_found_free(found);
        }
        toleft_curves_free(curves);
    }
}

#[test]
fn a_message_lasts_until_the_next_failure() {
    let numbers = [0.0; 5];
    unsafe {
        let curves = list_of(&[]);
        let misaligned = numbers.as_ptr().byte_add(1);
        for (ends, count) in [(numbers.as_ptr(), usize::MAX), (null(), 1), (misaligned, 1)] {
            assert_eq!(toleft_curves_add_segments(curves, ends, count), TOLEFT_BAD_ARGUMENT);
        }
        let message = toleft_last_error();
        assert_eq!(toleft_curves_add_segments(curves, numbers.as_ptr(), 1), TOLEFT_OK);
        toleft_curves_free(curves);
        assert_eq!(toleft_last_error(), message);
        assert_eq!(CStr::from_ptr(message), c"ends is NULL or misaligned");
    }
}
