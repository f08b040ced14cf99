//! A sound file, and decoding it with symphonia.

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
use symphonia::default::{get_codecs, get_probe};

use crate::downmix::to_stereo;
use crate::refusal::Refusal;

/// In frames.
const MOST_PADDING: usize = 8192;

#[derive(Clone)]
pub(crate) struct Clip {
    file: Arc<[u8]>,
    pub sample_rate: u32,
    frames: usize,
}

/// A streaming decoder. kira's own loops for ever on a file that is shorter than its header says.
#[cfg(not(target_family = "wasm"))]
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
    /// Whether a packet's duration is a count of frames. In Matroska it is in milliseconds, or missing.
    counts_in_frames: bool,
}

impl Clip {
    /// Opens a sound file and counts its length, since the header's may be missing or wrong.
    pub(crate) fn open(file: Arc<[u8]>) -> Result<Self, Refusal> {
        let mut reader = match Reader::open(&file) {
            // symphonia searches a file that it does not know for MPEG frames, and may think that it finds some.
            _ if let Some(refusal) = Refusal::of_start(&file) => return Err(refusal),
            opened => opened.map_err(|refusal| Refusal::of_signature(&file).unwrap_or(refusal))?,
        };
        let counted: usize = std::iter::from_fn(|| match reader.counts_in_frames {
            true => Some(reader.next_packet()?.dur.get() as usize),
            false => Some(reader.next_frames()?.len()),
        })
        .sum();

        // An MP3's packets count the encoder's padding, which its header leaves out. Far more than that is
        // a second file, joined on.
        let frames = (reader
            .gapless_frames
            .filter(|&frames| counted < frames + MOST_PADDING))
        .map_or(counted, |frames| frames.min(counted));

        match frames {
            0 => Err(Error::DecodeError("it has no samples").into()),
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

    pub(crate) fn bytes(&self, is_decoded: bool) -> usize {
        self.file.len() + usize::from(is_decoded) * self.frames * size_of::<Frame>()
    }

    pub(crate) fn decode(&self) -> Arc<[Frame]> {
        self.frames().collect()
    }

    /// Decodes as it goes, and gives exactly as many frames as the clip was found to have.
    pub(crate) fn frames(&self) -> impl Iterator<Item = Frame> + Send + use<> {
        let mut reader = Reader::open(&self.file).ok();
        let frames = std::iter::from_fn(move || reader.as_mut()?.next_frames()).flatten();

        frames
            .chain(std::iter::repeat(Frame::ZERO))
            .take(self.frames)
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn stream(&self) -> Stream {
        Stream {
            clip: self.clone(),
            reader: None,
        }
    }
}

#[cfg(not(target_family = "wasm"))]
impl kira::sound::streaming::Decoder for Stream {
    type Error = std::convert::Infallible;

    fn sample_rate(&self) -> u32 {
        self.clip.sample_rate
    }

    fn num_frames(&self) -> usize {
        self.clip.frames
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Self::Error> {
        Ok(self
            .reader
            .as_mut()
            .and_then(Reader::next_frames)
            .unwrap_or_else(|| vec![Frame::ZERO; 1024]))
    }

    /// Rewinds by reopening the file, which lands exactly on the first sample. Only a loop ever seeks.
    fn seek(&mut self, _: usize) -> Result<usize, Self::Error> {
        self.reader = Reader::open(&self.clip.file).ok();
        Ok(0)
    }
}

impl Reader {
    fn open(file: &Arc<[u8]>) -> Result<Self, Refusal> {
        let source =
            MediaSourceStream::new(Box::new(Cursor::new(file.clone())), Default::default());
        let format = get_probe().probe(
            &Hint::default(),
            source,
            Default::default(),
            Default::default(),
        )?;

        let track = format.default_track(TrackType::Audio);
        let time_base = track.and_then(|track| track.time_base);
        let gapless_frames = track
            .filter(|track| track.delay.is_some())
            .and_then(|track| Some(track.num_frames? as usize));
        let Some((track, Some(CodecParameters::Audio(parameters)))) =
            track.map(|track| (track.id, &track.codec_params))
        else {
            return Err(Error::Unsupported("it has no audio track").into());
        };
        if get_codecs().get_audio_decoder(parameters.codec).is_none() {
            return Err(Refusal::of_codec(parameters.codec));
        }
        let sample_rate = parameters
            .sample_rate
            .filter(|rate| (1000..=768_000).contains(rate));

        Ok(Self {
            sample_rate: sample_rate
                .ok_or(Error::Unsupported("its sample rate is out of range"))?,
            counts_in_frames: time_base
                .is_some_and(|base| base.numer.get() == 1 && Some(base.denom.get()) == sample_rate),
            decoder: get_codecs().make_audio_decoder(parameters, &Default::default())?,
            track,
            gapless_frames,
            format,
        })
    }

    /// The track's next packet. A truncated file simply ends early.
    fn next_packet(&mut self) -> Option<Packet> {
        loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Err(Error::ResetRequired) => self.follow_chain()?,
                other => return other.ok()?,
            }
        }
    }

    /// Goes on to the next stream of a chained Ogg file, unless its sample rate differs.
    fn follow_chain(&mut self) -> Option<()> {
        let track = self.format.default_track(TrackType::Audio)?;
        let parameters = track.codec_params.as_ref()?.audio()?;

        self.decoder = get_codecs()
            .make_audio_decoder(parameters, &Default::default())
            .ok()?;
        (self.track, self.gapless_frames) = (track.id, None);
        (parameters.sample_rate == Some(self.sample_rate)).then_some(())
    }

    /// Decodes the next packet to stereo. A damaged packet gives silence.
    fn next_frames(&mut self) -> Option<Vec<Frame>> {
        let packet = self.next_packet()?;
        let Ok(samples) = self.decoder.decode(&packet) else {
            return Some(vec![Frame::ZERO; packet.dur.get().min(1 << 16) as usize]);
        };

        let mut planes: Vec<Vec<f32>> = Vec::new();
        samples.copy_to_vecs_planar(&mut planes);
        Some(to_stereo(samples.spec().channels(), &planes))
    }
}
