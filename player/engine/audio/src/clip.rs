//! A sound file, and decoding it with symphonia.

use std::convert::Infallible;
use std::io::Cursor;
use std::sync::Arc;

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

/// A clip longer than this is streamed, instead of being decoded up front.
const STREAM_ABOVE_SECONDS: f64 = 10.0;

#[derive(Clone)]
pub(crate) struct Clip {
    file: Arc<[u8]>,
    pub sample_rate: u32,
    frames: usize,
}

/// A streaming decoder. kira's own loops for ever on a file that is shorter than its header says.
pub(crate) struct Stream {
    clip: Clip,
    reader: Option<Reader>,
}

struct Reader {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    sample_rate: u32,
    gapless_frames: Option<usize>,
}

impl Clip {
    /// Opens a sound file and counts its length, since the header's may be missing or wrong.
    pub(crate) fn open(file: Arc<[u8]>) -> Result<Self, Error> {
        let mut reader = Reader::open(&file)?;
        let counted: usize = std::iter::from_fn(|| reader.next_packet())
            .map(|packet| packet.dur.get() as usize)
            .sum();

        // An MP3's packets count the encoder's padding, which its header leaves out.
        let frames = counted.min(reader.gapless_frames.unwrap_or(usize::MAX));

        match frames {
            0 => Err(Error::DecodeError("it has no samples")),
            _ => Ok(Self {
                file,
                sample_rate: reader.sample_rate,
                frames,
            }),
        }
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.sample_rate)
    }

    pub(crate) fn is_long(&self) -> bool {
        self.seconds() > STREAM_ABOVE_SECONDS
    }

    pub(crate) fn bytes(&self) -> usize {
        self.file.len()
            + if self.is_long() {
                0
            } else {
                self.frames * size_of::<Frame>()
            }
    }

    pub(crate) fn decode(&self) -> Arc<[Frame]> {
        let mut reader = Reader::open(&self.file).ok();
        let frames = std::iter::from_fn(|| reader.as_mut()?.next_frames()).flatten();

        frames
            .chain(std::iter::repeat(Frame::ZERO))
            .take(self.frames)
            .collect()
    }

    pub(crate) fn stream(&self) -> Stream {
        Stream {
            clip: self.clone(),
            reader: None,
        }
    }
}

impl kira::sound::streaming::Decoder for Stream {
    type Error = Infallible;

    fn sample_rate(&self) -> u32 {
        self.clip.sample_rate
    }

    fn num_frames(&self) -> usize {
        self.clip.frames
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
        Ok(self
            .reader
            .as_mut()
            .and_then(Reader::next_frames)
            .unwrap_or_else(|| vec![Frame::ZERO; 1024]))
    }

    /// Rewinds by reopening the file, which lands exactly on the first sample. Only a loop ever seeks.
    fn seek(&mut self, _: usize) -> Result<usize, Infallible> {
        self.reader = Reader::open(&self.clip.file).ok();
        Ok(0)
    }
}

impl Reader {
    fn open(file: &Arc<[u8]>) -> Result<Self, Error> {
        let source =
            MediaSourceStream::new(Box::new(Cursor::new(file.clone())), Default::default());
        let format = symphonia::default::get_probe().probe(
            &Hint::default(),
            source,
            Default::default(),
            Default::default(),
        )?;

        let track = format.default_track(TrackType::Audio);
        let gapless_frames = track
            .filter(|track| track.delay.is_some())
            .and_then(|track| Some(track.num_frames? as usize));
        let Some((track, Some(CodecParameters::Audio(parameters)))) =
            track.map(|track| (track.id, &track.codec_params))
        else {
            return Err(Error::Unsupported("it has no audio track"));
        };
        let sample_rate = parameters
            .sample_rate
            .filter(|rate| (1000..=768_000).contains(rate));

        Ok(Self {
            sample_rate: sample_rate
                .ok_or(Error::Unsupported("its sample rate is out of range"))?,
            decoder: symphonia::default::get_codecs()
                .make_audio_decoder(parameters, &Default::default())?,
            track,
            gapless_frames,
            format,
        })
    }

    /// The track's next packet. A truncated file simply ends early.
    fn next_packet(&mut self) -> Option<Packet> {
        std::iter::from_fn(|| self.format.next_packet().ok()?)
            .find(|packet| packet.track_id == self.track)
    }

    /// Decodes the first two channels of the next packet. A damaged packet gives silence.
    fn next_frames(&mut self) -> Option<Vec<Frame>> {
        let packet = self.next_packet()?;
        let mut channels: Vec<Vec<f32>> = Vec::new();
        if let Ok(samples) = self.decoder.decode(&packet) {
            samples.copy_to_vecs_planar(&mut channels);
        }

        // One NaN sample would silence the whole mix.
        let finite_or_zero = |sample: f32| if sample.is_finite() { sample } else { 0.0 };
        Some(match &channels[..] {
            [] => vec![Frame::ZERO; packet.dur.get().min(1 << 16) as usize],
            [left @ right] | [left, right, ..] => left
                .iter()
                .zip(right)
                .map(|(&left, &right)| Frame::new(finite_or_zero(left), finite_or_zero(right)))
                .collect(),
        })
    }
}
