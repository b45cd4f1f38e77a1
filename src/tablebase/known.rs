//! The checksum of each correct table file.
//!
//! A file's own checksum shows only that the file has not changed since it was written. Comparing with these known
//! checksums also shows that the solver computed the right values, which a faulty processor or browser can prevent.

use super::{TableError, TableKey, Tablebase};
use crate::rules::Material;

/// The checksums, in the order of [`TableKey::index`]. They come from tables that `solve --all --verify` has proven
/// correct. A change to the tables' bytes needs new checksums here, and a new version of the file format.
#[rustfmt::skip]
const CHECKSUMS: [u32; 2 * Material::COUNT] = [
    // zlapmylwa
    0xc9e8_3c27, 0xf1a7_7e71, 0x4449_d627, 0xea65_ebb7, 0xff5a_4ae1, 0xda30_0494, 0x9e50_fb7a, 0x81c4_35f8, 0x7b36_9350,
    0x13c1_48a6, 0xade1_a975, 0x76b8_d43e, 0xd184_8feb, 0xc6e8_f047, 0x8fd1_34ee, 0x03e7_516d, 0xd129_8143, 0x340c_6025,
    0xf090_38d5, 0xafea_a261, 0xedaf_a2f9, 0x9b18_370c, 0x8e91_4367, 0xa297_e960, 0x4e78_a311, 0x574a_6797, 0x05df_2a1e,
    // dobutsu
    0x8b21_7b1b, 0x41d6_5930, 0x3c54_8abd, 0x06d3_e483, 0x293a_4740, 0xb0d0_6de2, 0x03d1_00e3, 0x1866_7ed8, 0xf3a1_5131,
    0xb450_cdbe, 0xc6e7_e0f4, 0x9122_a861, 0xa08f_e737, 0xee12_6e0a, 0xd2f5_7000, 0xd45c_a027, 0xcc96_59bf, 0xa39c_7240,
    0x1efe_cf5f, 0x30c0_9865, 0xad79_972e, 0xfd8a_c160, 0xd9a9_0539, 0xde7b_fa90, 0xe4ea_bab3, 0x9b60_cce6, 0xe0bb_f81e,
];

impl Tablebase {
    /// Returns this table if its file has the known checksum of the table `key`, and otherwise an error.
    pub(crate) fn check_known(self, key: TableKey) -> Result<Self, TableError> {
        let (found, expected) = (super::file::checksum_in(self.as_bytes()), CHECKSUMS[key.index()]);
        if found == expected { Ok(self) } else { Err(TableError::Miscalculated { expected, found }) }
    }
}
