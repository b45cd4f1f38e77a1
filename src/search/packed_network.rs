//! The network's weights in a form that compresses a fifth better, for the module that a browser downloads.
//!
//! Each weight has its sign in the lowest bit, so a small one has a high byte of zero. All low bytes come before all
//! high ones.

use std::sync::LazyLock;

use super::eval::Network;

const WEIGHTS: usize = size_of::<Network>() / size_of::<i16>();

#[allow(long_running_const_eval, reason = "it takes a step for each weight")]
static PLANES: [[u8; WEIGHTS]; 2] = {
    let weights: [i16; WEIGHTS] = bytemuck::must_cast(*include_bytes!("network.bin"));
    let mut planes = [[0; WEIGHTS]; 2];
    let mut place = 0;
    while place < WEIGHTS {
        let weight = weights[place];
        [planes[0][place], planes[1][place]] = (weight << 1 ^ weight >> 15).to_le_bytes();
        place += 1;
    }
    planes
};

pub(super) static NETWORK: LazyLock<Box<Network>> = LazyLock::new(|| {
    let mut network: Box<Network> = bytemuck::zeroed_box();
    let weights: &mut [i16] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *network));
    for (weight, (&low, &high)) in weights.iter_mut().zip(PLANES[0].iter().zip(&PLANES[1])) {
        let packed = u16::from_le_bytes([low, high]);
        *weight = (packed >> 1) as i16 ^ -((packed & 1) as i16);
    }
    network
});
