//! Why a sound file cannot be played, naming its codec where that is the reason.

use symphonia::core::codecs::audio::{AudioCodecId, well_known as ids};

const CODECS: [(AudioCodecId, &str); 11] = [
    (ids::CODEC_ID_OPUS, "Opus"),
    (ids::CODEC_ID_SPEEX, "Speex"),
    (ids::CODEC_ID_AC3, "AC-3"),
    (ids::CODEC_ID_EAC3, "E-AC-3"),
    (ids::CODEC_ID_DCA, "DTS"),
    (ids::CODEC_ID_TRUEHD, "TrueHD"),
    (ids::CODEC_ID_WMA, "WMA"),
    (ids::CODEC_ID_WAVPACK, "WavPack"),
    (ids::CODEC_ID_MONKEYS_AUDIO, "Monkey's Audio"),
    (ids::CODEC_ID_MUSEPACK, "Musepack"),
    (ids::CODEC_ID_TTA, "TTA"),
];

/// Files that symphonia does not open far enough to find a codec: an offset, the bytes there, and a name.
const SIGNATURES: [(usize, &[u8], &str); 15] = [
    (28, b"Speex   ", "Speex"),
    (0, b"\x30\x26\xB2\x75", "WMA"),
    (0, b"wvpk", "WavPack"),
    (0, b"MAC ", "Monkey's Audio"),
    (0, b"\x0B\x77", "AC-3 or E-AC-3"),
    (0, b"#!AMR", "AMR"),
    (0, b"MThd", "MIDI"),
    (0, b"Extended Module", "XM tracker music"),
    (0, b"IMPM", "IT tracker music"),
    (44, b"SCRM", "S3M tracker music"),
    (1080, b"M.K.", "MOD tracker music"),
    (0, b"\x7F\xFE\x80\x01", "DTS"),
    (0, b"TTA1", "TTA"),
    (0, b".snd", "Sun AU"),
    (0, b"RF64", "RF64"),
];

/// The format tags of WAV files that symphonia does not read there.
const WAV_TAGS: [(u16, &str); 10] = [
    (0x20, "Yamaha ADPCM"),
    (0x31, "GSM 6.10"),
    (0x45, "G.726"),
    (0x50, "MP2"),
    (0x55, "MP3"),
    (0x65, "G.722"),
    (0x161, "WMA"),
    (0x28F, "G.722"),
    (0x2000, "AC-3"),
    (0xF1AC, "FLAC"),
];

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("holds {0}, which cannot be played; convert it to Ogg Vorbis, FLAC, MP3 or WAV")]
    Codec(String),
    #[error(
        "is not a WAV, Ogg Vorbis or MP3 file that can be read, nor any other kind of sound: {0}"
    )]
    Unreadable(#[from] symphonia::core::errors::Error),
}

impl Refusal {
    pub(crate) fn of_codec(codec: AudioCodecId) -> Self {
        let name = CODECS.iter().find(|(id, _)| *id == codec);
        Self::Codec(name.map_or_else(|| format!("codec {codec}"), |(_, name)| (*name).to_owned()))
    }

    /// The refusal for a file whose first bytes say what it is.
    pub(crate) fn of_start(file: &[u8]) -> Option<Self> {
        let (.., name) = SIGNATURES
            .iter()
            .find(|(at, bytes, _)| *at == 0 && file.starts_with(bytes))?;
        Some(Self::Codec((*name).to_owned()))
    }

    pub(crate) fn of_signature(file: &[u8]) -> Option<Self> {
        if file.get(8..16) == Some(b"WAVEfmt ") {
            let tag = u16::from_le_bytes(*file.get(20..)?.first_chunk()?);
            let (_, name) = WAV_TAGS.iter().find(|(known, _)| *known == tag)?;
            return Some(Self::Codec(format!("{name} inside a WAV")));
        }

        let (.., name) = (SIGNATURES.iter())
            .find(|(at, bytes, _)| file.get(*at..).is_some_and(|rest| rest.starts_with(bytes)))?;
        Some(Self::Codec((*name).to_owned()))
    }
}
