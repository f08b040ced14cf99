//! Every property, declared once: its component, name, type, default, range, dirty flags, any rules of
//! its own, and its line in the manual.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::column::Column;
use super::declare::property_table;
use super::enums::{
    AccessibleRole, Align, Axis, BlendMode, ColliderShape, Curve, Ease, FillMode, Justify,
    LayoutDirection, ResampleMode, ScaleType, Shape, SizeMode, SurfaceFace, TextOverflow,
    TextXAlignment, TextYAlignment, TrackAxis,
};
use super::rules::Writer;
use super::rules::{AssetKind, ComponentRules, PropertyRules};
use super::value::{Stored, TextSpan, Value};
use super::{Access, ComponentInfo, Invalidates, PropertyInfo, Type, hooks};
use crate::geometry::{Factor, Rect, UDim2};
use crate::ids::Entity;
use crate::kind::Kind;
use crate::{Link, Prefab};

const ANY: Option<Kind> = None;
const GUI: Option<Kind> = Some(Kind::Gui);
const PART: Option<Kind> = Some(Kind::Part);
const SPRITE: Option<Kind> = Some(Kind::Sprite);
const JOINT: Option<Kind> = Some(Kind::Joint);

const LENGTH: Type = Type::Range(0.0, f32::MAX);
const WEIGHT: Type = Type::Range(0.0, 1e6);
const SPEED: Type = Type::Range(0.0, 1000.0);
const PIECE: Type = Type::Range(0.0, 512.0);
const SHARE: Type = Type::Range(0.0, 1.0);
const SIGNED: Type = Type::Range(-1e6, 1e6);
const RANK: Type = Type::Whole(i16::MIN as f32, i16::MAX as f32);

/// A count of up to 2^24, the limit of exact whole numbers in an `f32`.
const COUNT: Type = Type::Whole(0.0, 16_777_216.0);
const PLACE: Type = Type::Whole(-1.0, 16_777_216.0);
const HALF_ANGLE: Type = Type::Range(0.0, 89.0);
const ACCENT: Vec3 = Vec3::new(0.49, 0.64, 1.0);
const TRACK: Vec3 = Vec3::new(0.41, 0.44, 0.55);

fn no_image() -> Arc<str> {
    Arc::from("0")
}

property_table! {
    /// An entity's name. Attached when Name is first set.
    Identity(identities) for ANY => {
        /// The entity's name, which FindFirstChild searches for. Defaults to the name of its prefab.
        Name => name: Arc<str> = Arc::default(), Type::String, ;
    }

    Attached(attached) for ANY => {
        /// The paths of scripts that run while the entity lives, with it as `self`, each on its own side.
        Scripts => scripts: Arc<[Arc<str>]> = Arc::default(), Type::Strings, [on_change(hooks::queue_scripts)];
    }

    /// A player's character and respawn point.
    Avatar(avatars) for ANY => {
        /// The character that a player controls, or nil.
        Character => character: Option<Link> = None, Type::Entity, [on_change(hooks::announce_character)];
        /// The part on which a player next spawns. If unset, a SpawnLocation is used.
        RespawnLocation => respawn_location: Option<Link> = None, Type::Entity, ;
        /// The part or sprite that StreamRadius is measured from for a player. If unset, it is their character.
        StreamFocus => stream_focus: Option<Link> = None, Type::Entity, [written_by(Writer::Server)];
        /// A player's round trip to the server, in seconds. Read only.
        Ping => ping: f32 = 0.0, LENGTH, [written_by(Writer::Engine)];
    }

    /// How an entity replicates.
    Replication(replications) for ANY => {
        /// The player whose client moves this entity, or nil for the server. Server only.
        NetworkOwner => owner: Option<Link> = None, Type::Entity, COLLIDER
            [written_by(Writer::Server), checked_by(hooks::check_player)];
        /// The fastest that NetworkOwner may move this entity, in metres or pixels a second; 0 is no limit. Server only.
        MaxOwnerSpeed => max_owner_speed: f32 = 0.0, LENGTH, [written_by(Writer::Server)];
        /// Whether this child of World or World2D reaches every client, whatever StreamRadius is. Server only.
        AlwaysReplicate => is_always_sent: bool = false, Type::Bool, [written_by(Writer::Server)];
    }

    /// Makes an entity take part in layout.
    UIRect(rects) for GUI [invalidates(Invalidates::TREE)] => {
        /// Where the node's AnchorPoint sits in the parent's content box. Lists and grids ignore it.
        Position => position: UDim2 = UDim2::ZERO, Type::UDim2, BOX;
        /// The node's size, on each axis whose size mode is Fixed.
        Size => size: UDim2 = UDim2::ZERO, Type::UDim2, BOX [restyles_when_written()];
        /// The node's maximum size; 0 on an axis is no limit. A maximum width makes text wrap.
        MaxSize => max_size: UDim2 = UDim2::ZERO, Type::UDim2, LAYOUT;
        /// The node's minimum size, in pixels. Takes priority over MaxSize.
        MinSize => min_size: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT;
        /// The point of the node that Position places: (0, 0) is top left, (1, 1) bottom right.
        AnchorPoint => anchor: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT;
        /// How the width is set: Fixed uses Size, Fit the content, and Grow a list's spare space.
        SizeModeX => mode_x: SizeMode = SizeMode::Fixed, Type::Enum(SizeMode::NAMES), LAYOUT;
        /// How the height is set: Fixed uses Size, Fit the content, and Grow a list's spare space.
        SizeModeY => mode_y: SizeMode = SizeMode::Fixed, Type::Enum(SizeMode::NAMES), LAYOUT;
        /// Width divided by height. Above 0, the node's height is computed from its width.
        AspectRatio => aspect_ratio: f32 = 0.0, LENGTH, LAYOUT;
        /// The space between the node's edges and its text and children.
        Padding => padding: Rect = Rect::ZERO, Type::Sides, LAYOUT;
        /// The space that a list leaves around the node.
        OuterMargin => margin: Rect = Rect::ZERO, Type::Sides, LAYOUT;
    }

    /// How a node shares a list's room, and where else its margin counts.
    UIItem(items) for GUI => {
        /// A Grow child's share of a list's spare space, beside its siblings' weights.
        GrowWeight => grow_weight: f32 = 1.0, WEIGHT, LAYOUT;
        /// How readily a child of an overfull list gives way, down to its MinSize. At 0 it never does.
        Shrink => shrink: f32 = 0.0, WEIGHT, LAYOUT;
        /// Makes OuterMargin count outside a list too: in a grid's cell, or from the parent's edges.
        AlwaysUseMargin => always_uses_margin: bool = false, Type::Bool, LAYOUT;
    }

    UIDirection(directions) for GUI => {
        /// The side that the subtree's lists, grids, controls and text start from. Unset, it is the parent's.
        Direction => direction: Option<LayoutDirection> = None, Type::Enum(LayoutDirection::NAMES), STYLE
            [unstyled(), reads_as(hooks::inherited_direction)];
    }

    UIRoot(roots) for GUI => {
        present {
            /// Whether the entity is the root of its own UI tree, covering the window.
            UIRoot = true, TREE [unstyled()];
        }
        /// A virtual resolution for the root's subtree, scaled to fit the window. Zero turns scaling off.
        DesignSize => design_size: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT | VIEW [unstyled()];
        /// Keeps a root's children clear of a screen's notches and rounded corners.
        SafeArea => keeps_to_safe_area: bool = false, Type::Bool, LAYOUT [unstyled()];
    }

    UIHidden(hidden) for GUI => {
        present {
            /// When false, the node and its descendants are hidden, and take no space, input or CPU time.
            Visible = false, TREE;
        }
    }

    UIClips(clips) for GUI => {
        present {
            /// Whether descendants are clipped to the node, for both drawing and pointer input.
            ClipsDescendants = true, VIEW;
        }
    }

    UIClickable(clickables) for GUI [takes_input()] => {
        present {
            /// Whether the node receives pointer input, over itself and its descendants.
            UIClickable = true, HIT;
        }
    }

    UIDisabled(disabled) for GUI => {
        present {
            /// When true, nothing in the subtree takes input or focus.
            Disabled = true, HIT | STYLE [unstyled()];
        }
    }

    UIPopup(popups) for GUI => {
        present {
            /// Takes the node out of its parent's layout and clipping, and draws it above everything else.
            Popup = true, TREE;
        }
    }

    UIOrder(orders) for GUI => {
        /// The draw order among siblings, or among roots. Higher values are drawn on top.
        ZIndex => z_index: i16 = 0, RANK, ORDER;
        /// The node's order in a list or grid. Lower values come first.
        LayoutOrder => layout_order: i16 = 0, RANK, ORDER;
    }

    /// The background: a filled rectangle behind everything else that the node draws, except its shadow.
    UIFrame(frames) for GUI => {
        /// The background's colour.
        BackgroundColor3 => color: Vec3 = Vec3::new(0.64, 0.64, 0.66), Type::Color, PAINT;
        /// The background's transparency, from 0 (opaque) to 1. A visible background blocks the pointer.
        BackgroundTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
    }

    UIStroke(strokes) for GUI => {
        /// The border's colour.
        BorderColor3 => color: Vec3 = Vec3::ZERO, Type::Color, PAINT;
        /// The border's width in pixels, drawn inside the node's rectangle.
        BorderSizePixel => width: f32 = 1.0, LENGTH, PAINT;
        /// The border's transparency, from 0 (opaque) to 1 (invisible).
        BorderTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
    }

    UICorner(corners) for GUI => {
        /// Rounds the background, image, border and clipping. Limited to half the node's shorter side.
        CornerRadius => radius: f32 = 8.0, LENGTH, PAINT;
    }

    UICorners(corner_radii) for GUI => {
        /// Four radii in place of CornerRadius, clockwise from the top left. Unset, each is CornerRadius.
        CornerRadii => radii: Option<Rect> = None, Type::Sides, PAINT [reads_as(hooks::radii_in_effect)];
    }

    UIGroup(groups) for GUI => {
        /// Fades the node and its descendants as one picture, so that none shows through another.
        GroupOpacity => opacity: f32 = 1.0, Type::Number, VIEW;
    }

    UIBackdrop(backdrops) for GUI => {
        /// Blurs what is behind the node's background by this radius, in pixels, as CSS's blur does.
        BackdropBlur => blur: f32 = 0.0, LENGTH, PAINT;
    }

    UIShader(node_shaders) for GUI => {
        /// The path of a WGSL file that shades the node and its descendants, as one picture.
        Shader => path: Arc<str> = Arc::default(), Type::String, VIEW [asset(AssetKind::Shader)];
    }

    /// Shows what a camera sees, over the node's background.
    UIViewport(viewports) for GUI => {
        /// The camera whose view a Viewport shows.
        ViewportCamera => camera: Option<Link> = None, Type::Entity, PAINT
            [named_as(Property::Camera), unstyled(), checked_by(hooks::check_camera)];
    }

    /// Draws the particles of the node's emitters. It comes with the first of them.
    UIParticles(particle_hosts) for GUI [invalidates(Invalidates::PAINT)] => {}

    /// Images in place of the shapes of a background or a control. Each uses the node's ResampleMode and TexelSize.
    UISkin(skins) for GUI => {
        /// An image in place of the background's colour. BackgroundTransparency fades it.
        BackgroundImage => background: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a toggle's knob, or of the tick in a checkbox or a dropdown's list.
        KnobImage => knob: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a toggle's track, or a checkbox's box, while it is on.
        OnImage => on: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a toggle's track, or a checkbox's box, while it is off.
        OffImage => off: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a slider's thumb.
        ThumbImage => thumb: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a slider's or progress bar's track, and of a toggle's in place of a missing OnImage or OffImage.
        TrackImage => track: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a slider's or progress bar's filled part, or of a dropdown's highlighted option.
        FillImage => fill: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a scroll bar's thumb.
        ScrollBarImage => scroll_bar: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a dropdown's arrow, pointing down. It is flipped while the list is open.
        ArrowImage => arrow: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image behind a dropdown's list.
        ListImage => list: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The side of a slider's thumb, in pixels; 0 suits it to the slider.
        ThumbSize => thumb_size: f32 = 0.0, PIECE, PAINT;
        /// The thickness of a slider's track, in pixels; 0 suits it to the slider.
        TrackThickness => track_thickness: f32 = 0.0, PIECE, PAINT;
        /// The gap between a toggle's knob and the edge of its track, in pixels. Unset, it suits the track.
        KnobInset => knob_inset: Option<f32> = None, Type::Range(-256.0, 256.0), PAINT;
    }

    UIGradient(gradients) for GUI => {
        /// The end colour of a background gradient, which starts at BackgroundColor3.
        GradientColor3 => color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// The gradient's direction, in degrees: 0 is rightwards, and 90 downwards.
        GradientAngle => angle: f32 = 90.0, Type::Number, PAINT;
        /// The transparency at the gradient's GradientColor3 end. Defaults to BackgroundTransparency.
        GradientTransparency => transparency: Option<f32> = None, Type::Number, PAINT;
    }

    /// A drop shadow: a blurred copy of the node's rounded rectangle, drawn behind the node.
    UIShadow(shadows) for GUI => {
        /// The shadow's colour.
        ShadowColor3 => color: Vec3 = Vec3::ZERO, Type::Color, PAINT;
        /// The shadow's offset from the node, in pixels.
        ShadowOffset => offset: Vec2 = Vec2::ZERO, Type::Vector2, PAINT;
        /// The shadow's blur radius, as in CSS: roughly how far it fades on each side of its edge.
        ShadowBlur => blur: f32 = 0.0, LENGTH, PAINT;
        /// The shadow's transparency, from 0 (opaque) to 1 (invisible).
        ShadowTransparency => transparency: f32 = 0.5, Type::Number, PAINT;
    }

    /// Transforms a subtree for drawing and hit testing, without affecting layout.
    UITransform(transforms) for GUI => {
        /// Shifts the node and its descendants, in pixels, without affecting layout.
        Offset => offset: Vec2 = Vec2::ZERO, Type::Vector2, VIEW;
        /// Rotates the node and its descendants about Pivot, in degrees clockwise.
        Rotation => rotation: f32 = 0.0, Type::Number, VIEW;
        /// Scales the node and its descendants about Pivot.
        Scale => scale: f32 = 1.0, Type::Number, VIEW;
        /// Multiplies Scale on each axis, for squash and stretch. Below zero it mirrors.
        Stretch => stretch: Vec2 = Vec2::ONE, Type::Vector2, VIEW;
        /// The centre for Rotation and Scale: (0, 0) is the node's top left, (1, 1) its bottom right.
        Pivot => pivot: Vec2 = Vec2::splat(0.5), Type::Vector2, VIEW;
        /// Fades each layer of the node and its descendants, from 0 (invisible) to 1 (unchanged).
        Opacity => opacity: f32 = 1.0, Type::Number, VIEW;
    }

    UIImage(images) for GUI => {
        /// A PNG, JPEG, WebP or Aseprite file: its path in the game, or a decimal ID for `assets/ID.*`. "0" is none.
        Image => image: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// A tint that is multiplied into the image. Stored with 8 bits per channel.
        ImageColor3 => color: [u8; 3] = [255; 3], Type::Color, PAINT;
        /// The image's transparency, from 0 (opaque) to 1 (invisible).
        ImageTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
        /// How the image fills the node.
        ScaleType => scale_type: ScaleType = ScaleType::Stretch, Type::Enum(ScaleType::NAMES), PAINT;
        /// With ScaleType Slice, the widths of the image's borders that do not stretch, in texels.
        SliceBorder => slice_border: Rect = Rect::ZERO, Type::Sides, PAINT;
        /// With ScaleType Slice or Tile, the size of one texel on screen, in pixels.
        TexelSize => texel_size: f32 = 1.0, Type::Range(0.01, 1024.0), PAINT;
        /// How the image is filtered. Pixelated keeps each texel a hard square, for pixel art.
        ResampleMode => resample_mode: ResampleMode = ResampleMode::Default, Type::Enum(ResampleMode::NAMES), PAINT;
        /// A sprite sheet's columns and rows. Zero uses `[sheets]` in game.toml, or else one cell.
        SheetSize => sheet_size: Vec2 = Vec2::ZERO, Type::Vector2, PAINT;
        /// The sprite sheet cell to show, counted row by row from 0. Wraps around after the last cell.
        Cell => cell: u32 = 0, COUNT, PAINT;
        /// The region of the image to show, in texels, in place of Cell. An empty rectangle is ignored.
        ImageRect => rect: Rect = Rect::ZERO, Type::Sides, PAINT;
        packed flags {
            /// Mirrors the image from left to right.
            FlipX => flip_x @ 0, PAINT;
            /// Mirrors the image from top to bottom.
            FlipY => flip_y @ 1, PAINT;
        }
    }

    /// A polyline with round ends, drawn over the node's background and image.
    UILine(lines) for GUI => {
        /// The points that the line joins, in pixels from the node's top left corner.
        Points => points: Arc<[Vec2]> = Arc::default(), Type::Vectors, PAINT;
        /// The line's width, in pixels.
        LineWidth => width: f32 = 2.0, LENGTH, PAINT;
        /// The line's colour.
        LineColor3 => color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// The line's transparency, from 0 (opaque) to 1 (invisible).
        LineTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
    }

    UITextSource(text_sources) for GUI => {
        /// The text to show. It is never parsed as markup. A number is converted to a string.
        Text => text: Arc<str> = Arc::default(), Type::Text, TEXT;
        /// When true, the text is never translated. Use it for text such as a player's name.
        NoTranslate => no_translate: bool = false, Type::Bool, TEXT;
    }

    UITextStyle(text_styles) for GUI => {
        /// The font size (em size), in pixels.
        TextSize => size: f32 = 14.0, Type::Range(1.0, 512.0), TEXT;
        /// The text's colour.
        TextColor3 => color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// The text's transparency, from 0 (opaque) to 1 (invisible).
        TextTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
        /// The text outline's colour.
        TextStrokeColor3 => stroke_color: Vec3 = Vec3::ZERO, Type::Color, PAINT;
        /// The text outline's width, in pixels. Limited to a fifth of TextSize when drawn.
        TextStrokeWidth => stroke_width: f32 = 0.0, LENGTH, PAINT;
        /// The text outline's transparency, from 0 (opaque) to 1 (invisible).
        TextStrokeTransparency => stroke_transparency: f32 = 0.0, Type::Number, PAINT;
        /// The horizontal alignment of each line of text in the content box.
        TextXAlignment => x_alignment: TextXAlignment = TextXAlignment::Left,
            Type::Enum(TextXAlignment::NAMES), PAINT;
        /// The vertical alignment of the text in the content box.
        TextYAlignment => y_alignment: TextYAlignment = TextYAlignment::Top,
            Type::Enum(TextYAlignment::NAMES), PAINT;
        packed flags {
            /// Draws the text in bold.
            Bold => bold @ 0, TEXT;
            /// Draws the text in italics.
            Italic => italic @ 1, TEXT;
            /// Draws a line under the text.
            Underline => underline @ 2, PAINT;
            /// Draws a line through the text.
            Strikethrough => strikethrough @ 3, PAINT;
            /// Wraps the text at the width of the content box.
            TextWrapped => wrapped @ 4, TEXT;
        }
    }

    UITextFlow(text_flows) for GUI => {
        /// The height of a line of text, as a multiple of TextSize.
        LineHeight => line_height: f32 = 1.2, LENGTH, TEXT;
        /// The path of a TrueType or OpenType file in the game. Empty uses the built-in font.
        Font => font: Arc<str> = Arc::default(), Type::String, TEXT [asset(AssetKind::Font)];
        /// The most lines of text to show; 0 is no limit.
        MaxLines => max_lines: u32 = 0, COUNT, TEXT;
        /// How text that does not fit the node is shown.
        TextOverflow => overflow: TextOverflow = TextOverflow::Visible, Type::Enum(TextOverflow::NAMES), TEXT;
        /// Shrinks the text from TextSize until it fits the node.
        TextScaled => is_scaled: bool = false, Type::Bool, TEXT;
        /// The size below which TextScaled shrinks the text no further.
        MinTextSize => min_size: f32 = 8.0, Type::Range(1.0, 512.0), TEXT;
        /// The space that is added after each character, in pixels.
        LetterSpacing => letter_spacing: f32 = 0.0, Type::Range(-512.0, 512.0), TEXT;
    }

    /// A copy of the text in one colour, drawn behind it.
    UITextShadow(text_shadows) for GUI => {
        /// The text shadow's colour.
        TextShadowColor3 => color: Vec3 = Vec3::ZERO, Type::Color, PAINT;
        /// The text shadow's offset, in pixels. At zero there is no shadow.
        TextShadowOffset => offset: Vec2 = Vec2::ZERO, Type::Vector2, PAINT;
        /// The text shadow's transparency, from 0 (opaque) to 1 (invisible).
        TextShadowTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
    }

    UIInheritText(heirs) for GUI => {
        present {
            /// Takes each text property that the node has not written from the nearest ancestor that has.
            InheritText = true, TEXT;
        }
    }

    /// Per-character text effects. They count the code points of DisplayText.
    UITextEffects(text_effects) for GUI => {
        /// How many characters of the text are drawn; −1 draws all.
        VisibleCharacters => visible: i32 = -1, PLACE, PAINT;
        /// Consecutive runs of the text, each with its own colour, style, link or image. Set with SetTextSpans.
        TextSpans => spans: Arc<[TextSpan]> = Arc::default(), Type::Spans, PAINT [on_change(hooks::follow_spans)];
        /// The offset of each character of the text, in pixels. Set with SetGlyphOffsets.
        GlyphOffsets => offsets: Arc<[Vec2]> = Arc::default(), Type::Vectors, PAINT;
    }

    /// Lets the pointer and focus reach the text's links. It comes and goes with them.
    UILinks(links) for GUI [takes_input(), invalidates(Invalidates::HIT)] => {}

    /// Stacks the visible children along one axis.
    UIListLayout(lists) for GUI [conflicts_with(Component::UIGridLayout)] => {
        /// The direction in which a list stacks its children.
        Axis => axis: Axis = Axis::Vertical, Type::Enum(Axis::NAMES), LAYOUT;
        /// How a list aligns its children across its Axis.
        Align => align: Align = Align::Start, Type::Enum(Align::NAMES), LAYOUT;
        /// How a list distributes spare space along its Axis.
        Justify => justify: Justify = Justify::Start, Type::Enum(Justify::NAMES), LAYOUT;
        /// The gap between a list's children, and between its wrapped lines, in pixels.
        Spacing => spacing: f32 = 0.0, Type::Number, LAYOUT;
        /// The gap between a list's wrapped lines, in place of Spacing.
        WrapSpacing => wrap_spacing: Option<f32> = None, Type::Number, LAYOUT;
        /// Whether a list starts a new line when a child would overflow.
        Wrap => wrap: bool = false, Type::Bool, LAYOUT;
        /// Extra space inside a list's left edge, added to Padding.
        MarginLeft => margin_left: f32 = 0.0, Type::Number, LAYOUT;
        /// Extra space inside a list's top edge, added to Padding.
        MarginTop => margin_top: f32 = 0.0, Type::Number, LAYOUT;
        /// Extra space inside a list's right edge, added to Padding.
        MarginRight => margin_right: f32 = 0.0, Type::Number, LAYOUT;
        /// Extra space inside a list's bottom edge, added to Padding.
        MarginBottom => margin_bottom: f32 = 0.0, Type::Number, LAYOUT;
    }

    /// Puts the visible children in equal cells, left to right and then down.
    UIGridLayout(grids) for GUI [conflicts_with(Component::UIListLayout)] => {
        /// The size of every child of a grid, in pixels.
        CellSize => cell_size: Vec2 = Vec2::splat(64.0), Type::Vector2, LAYOUT;
        /// The gap between a grid's cells, in pixels.
        CellPadding => cell_padding: f32 = 0.0, Type::Number, LAYOUT;
        /// The number of columns in a grid; 0 is as many as fit.
        Columns => columns: u16 = 1, Type::Whole(0.0, u16::MAX as f32), LAYOUT;
    }

    /// Clips the children, and lets the wheel scroll them.
    UIScrollingFrame(scrolling_frames) for GUI [invalidates(Invalidates::LAYOUT)] => {
        /// The size of the scrollable area. On an axis that is 0, it fits the children.
        CanvasSize => canvas_size: UDim2 = UDim2::ZERO, Type::UDim2, VIEW;
        /// The scroll offset on this client. Reading it gives a value clamped to the canvas.
        CanvasPosition => canvas_position: Vec2 = Vec2::ZERO, Type::Vector2, VIEW [unstyled()];
        /// The width of the scroll bars; 0 hides them.
        ScrollBarThickness => bar_thickness: f32 = 4.0, LENGTH, PAINT;
        /// The scroll bars' colour. The default is visible on both light and dark backgrounds.
        ScrollBarColor3 => bar_color: Vec3 = Vec3::new(0.5, 0.52, 0.56), Type::Color, PAINT;
        /// Makes each turn of the wheel glide to its end, in about a fifth of a second.
        SmoothScrolling => is_smooth: bool = false, Type::Bool, ;
    }

    /// Lets the player edit Text.
    UITextInput(text_inputs) for GUI [control(), brings(Component::UITextSource)] => {
        /// The hint that a text box shows while its Text is empty.
        PlaceholderText => placeholder: Arc<str> = Arc::default(), Type::Text, TEXT;
        /// The placeholder's colour.
        PlaceholderColor3 => placeholder_color: Vec3 = Vec3::new(0.65, 0.68, 0.76), Type::Color, PAINT;
        /// The most characters (graphemes) that can be typed into a text box; 0 is no limit.
        MaxLength => max_length: u32 = 0, COUNT, ;
        /// Makes a text box show a dot for each character, and disables copying.
        Password => is_password: bool = false, Type::Bool, TEXT;
        /// The colour of a text box's caret. The selection uses a faded version.
        CursorColor3 => cursor_color: Vec3 = ACCENT, Type::Color, PAINT;
        /// Makes a text box wrap its text. Enter then starts a new line, and Ctrl+Enter submits.
        MultiLine => is_multi_line: bool = false, Type::Bool, TEXT | STYLE;
        /// Lets the player select and copy a text box's text, and not change it.
        ReadOnly => is_read_only: bool = false, Type::Bool, HIT;
        /// The index of the byte after a text box's caret, from 1; −1 while the box lacks focus.
        CursorPosition => cursor_position: i32 = -1, PLACE, HIT [unstyled()];
        /// The other end of a text box's selection, counted as CursorPosition is; −1 with no selection.
        SelectionStart => selection_start: i32 = -1, PLACE, HIT [unstyled()];
    }

    /// An on/off switch. Text, if set, is its label.
    UIToggle(toggles) for GUI [control()] => {
        /// Whether a toggle or checkbox is on.
        On => is_on: bool = false, Type::Bool, PAINT | STYLE [unstyled()];
    }

    /// Draws a toggle as a box with a tick.
    UICheckbox(checkboxes) for GUI [invalidates(Invalidates::TEXT.union(Invalidates::HIT))] => {}

    UISlider(sliders) for GUI [control()] => {
        /// The number of positions that a slider has.
        Steps => steps: u16 = 2, Type::Whole(2.0, 255.0), PAINT;
        /// A slider's current step. Reading it gives a whole number from 0 to Steps − 1.
        Value => value: f32 = 0.0, Type::Number, PAINT [unstyled(), reads_as(hooks::slider_step)];
        /// The direction of a slider's or toggle's track. Values rise to the right, or upwards.
        TrackAxis => axis: TrackAxis = TrackAxis::Horizontal, Type::Enum(TrackAxis::NAMES), PAINT | STYLE;
    }

    /// Toggle and slider colours. A separate component, so that setting a toggle's colour on a slider
    /// cannot turn it into a toggle.
    UITrackColors(track_colors) for GUI => {
        /// The colour of a toggle's track, or a checkbox's box, while it is on.
        OnColor3 => on_color: Vec3 = ACCENT, Type::Color, PAINT;
        /// The colour of a toggle's track, or a checkbox's outline, while it is off.
        OffColor3 => off_color: Vec3 = TRACK, Type::Color, PAINT;
        /// The colour of a toggle's knob, or a checkbox's tick.
        KnobColor3 => knob_color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// The colour of the filled part of a slider's track, up to its thumb.
        FillColor3 => fill_color: Vec3 = ACCENT, Type::Color, PAINT;
        /// The colour of the unfilled part of a slider's track.
        TrackColor3 => track_color: Vec3 = TRACK, Type::Color, PAINT;
        /// The colour of a slider's thumb.
        ThumbColor3 => thumb_color: Vec3 = Vec3::ONE, Type::Color, PAINT;
    }

    UIProgressBar(progress_bars) for GUI => {
        /// The fraction of a progress bar that is filled. Reading it gives a value clamped from 0 to 1.
        Progress => progress: f32 = 0.0, Type::Number, PAINT [reads_as(hooks::clamp_to_one)];
        /// The way that a progress bar fills. Radial is clockwise from the top, as for a cooldown.
        FillMode => fill_mode: FillMode = FillMode::Right, Type::Enum(FillMode::NAMES), PAINT;
        /// The colour of a progress bar's filled part.
        ProgressColor3 => color: Vec3 = ACCENT, Type::Color, PAINT;
        /// The colour of a progress bar's unfilled part.
        ProgressTrackColor3 => track_color: Vec3 = Vec3::new(0.24, 0.26, 0.35), Type::Color, PAINT;
        /// An image that spans a progress bar and is revealed as it fills, in place of ProgressColor3.
        ProgressImage => image: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
    }

    /// A dropdown. It shows the selected option, or Text if none is selected.
    UIDropdown(dropdowns) for GUI [control(), brings(Component::UITextSource)] => {
        /// The choices in a dropdown's list.
        Options => options: Arc<[Arc<str>]> = Arc::default(), Type::Strings, TEXT;
        /// The index of a dropdown's selected option, from 1; 0 is no selection.
        SelectedIndex => selected_index: u16 = 0, Type::Whole(0.0, u16::MAX as f32), TEXT [unstyled()];
        /// Whether a dropdown's list is open. The open list has focus, and closes on losing it.
        Open => is_open: bool = false, Type::Bool, PAINT | HIT [unstyled()];
        /// The background colour of a dropdown's list.
        ListColor3 => list_color: Vec3 = Vec3::new(0.15, 0.17, 0.23), Type::Color, PAINT;
        /// The background colour of the highlighted option in a dropdown's list.
        HighlightColor3 => highlight_color: Vec3 = Vec3::new(0.23, 0.29, 0.47), Type::Color, PAINT;
    }

    UIFocus(focuses) for GUI => {
        /// Whether the node can have focus. By default, clickable nodes and controls can.
        Focusable => focusable: Option<bool> = None, Type::Bool, HIT [reads_as(hooks::is_focusable)];
        /// Confines focus and the pointer to the node's subtree while it is the topmost visible modal.
        Modal => is_modal: bool = false, Type::Bool, HIT [unstyled()];
        /// The node that gets focus when Up is pressed on this one, if it can take focus.
        NextUp => next_up: Option<Link> = None, Type::Entity, ;
        /// The node that gets focus when Down is pressed on this one, if it can take focus.
        NextDown => next_down: Option<Link> = None, Type::Entity, ;
        /// The node that gets focus when Left is pressed on this one, if it can take focus.
        NextLeft => next_left: Option<Link> = None, Type::Entity, ;
        /// The node that gets focus when Right is pressed on this one, if it can take focus.
        NextRight => next_right: Option<Link> = None, Type::Entity, ;
        /// The name that a screen reader announces for the node, in place of its text.
        AccessibleName => accessible_name: Arc<str> = Arc::default(), Type::String, HIT;
    }

    /// What a screen reader takes a node for, where the node itself cannot show that.
    UIRole(roles) for GUI => {
        /// The node's part in a table. Auto goes by its components.
        AccessibleRole => role: AccessibleRole = AccessibleRole::Auto, Type::Enum(AccessibleRole::NAMES), HIT;
        /// How many rows a Table has, with its header, though only some are nodes.
        AccessibleCount => count: u32 = 0, COUNT, HIT;
        /// A Row's place in its table, from 1 at the header.
        AccessibleIndex => index: u32 = 0, COUNT, HIT;
    }

    UICursor(cursors) for GUI => {
        /// The pointer's look over the node and its descendants: a name such as Hand, or an image's path.
        Cursor => cursor: Arc<str> = Arc::from("Default"), Type::String, HIT
            [asset(AssetKind::Image), checked_by(hooks::check_cursor)];
    }

    UIStyle(styles) for GUI => {
        /// The style that supplies properties not set directly. Empty uses the style named after the prefab.
        Style => style: Arc<str> = Arc::default(), Type::String, STYLE [unstyled()];
    }

    UITransition(transitions) for GUI => {
        /// The duration, in seconds, of the animation when the node's state, style or theme changes.
        Transition => seconds: f32 = 0.0, LENGTH, ;
        /// The curve that a transition follows.
        TransitionCurve => curve: Curve = Curve::Linear, Type::Enum(Curve::NAMES), ;
        /// Which end of a transition has its curve's slow part.
        TransitionEase => ease: Ease = Ease::InOut, Type::Enum(Ease::NAMES), ;
    }

    UITheme(themes) for GUI => {
        /// The theme of the node and its descendants. Empty inherits an ancestor's, or else Styles.Theme.
        Theme => theme: Arc<str> = Arc::default(), Type::String, STYLE | PAINT [unstyled()];
    }

    /// Makes a UI root a 3D panel on a face of its parent part.
    UISurface(surfaces) for GUI [invalidates(Invalidates::TREE)] => {
        /// A 3D panel's size, in metres. Zero uses its part's face or, for a billboard, 100 units a metre.
        WorldSize => size: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT | VIEW;
        /// A 3D panel's offset, in metres, along its part's axes or, for a billboard, the world's.
        WorldOffset => offset: Vec3 = Vec3::ZERO, Type::Vector3, LAYOUT | VIEW;
        /// The face of its part that a 3D panel is on. Front is +Z, Right +X and Top +Y.
        SurfaceFace => face: SurfaceFace = SurfaceFace::Front, Type::Enum(SurfaceFace::NAMES), LAYOUT | VIEW;
        /// Draws a 3D panel over every part, and lets the pointer reach it through them.
        AlwaysOnTop => is_on_top: bool = false, Type::Bool, VIEW;
        /// The distance from the camera, in metres, beyond which a 3D panel is hidden; 0 is no limit.
        MaxDistance => max_distance: f32 = 0.0, LENGTH, VIEW;
    }

    /// Turns a 3D panel to face the camera.
    UIBillboard(billboards) for GUI [invalidates(Invalidates::TREE)] => {}

    /// A position and orientation in the 3D world. On its own it neither collides nor is drawn.
    Transform(part_transforms) for PART [part_of(Component::Body)] => {
        /// The position of a part's centre, in metres.
        PartPosition => position: Vec3 = Vec3::ZERO, Type::Vector3, POSE
            [named_as(Property::Position), provisional_if(hooks::is_flat)];
        /// A part's rotation, in degrees: about Y, then its own X, then its own Z.
        Orientation => orientation: Vec3 = Vec3::ZERO, Type::Vector3, POSE [provisional_if(hooks::is_flat)];
    }

    /// Gives a transform a volume, which collides and is drawn.
    Body(bodies) for PART [brings(Component::Transform)] => {
        /// A part's size, in metres.
        PartSize => size: Vec3 = Vec3::ONE, Type::Vector3, COLLIDER | MATERIAL
            [named_as(Property::Size), provisional_if(hooks::is_flat), on_change(hooks::note_resize)];
        /// The velocity of an unanchored part or a character, in metres a second.
        Velocity => velocity: Vec3 = Vec3::ZERO, Type::Vector3, [provisional_if(hooks::is_flat)];
        /// How fast a loose part or group turns about each of the world's axes, in degrees a second.
        AngularVelocity => spin: Vec3 = Vec3::ZERO, Type::Vector3, ;
    }

    Material(materials) for PART => {
        /// A part's shape, which is stretched to its Size. A cylinder or a capsule stands along Y, and a wedge rises towards +Z.
        Shape => shape: Shape = Shape::Box, Type::Enum(Shape::NAMES), COLLIDER | MATERIAL;
        /// The path of a .gltf or .glb file. A part stretches it to Size; a Group or a Character shows it at its own size.
        Mesh => mesh: Arc<str> = Arc::default(), Type::String, COLLIDER | MATERIAL | ANIMATION [asset(AssetKind::Mesh)];
        /// A part's colour. A Texture or Mesh is not tinted by default; set Color to tint it.
        Color => color: Vec3 = Vec3::new(0.64, 0.64, 0.66), Type::Color, MATERIAL;
        /// A part's transparency, from 0 (opaque) to 1 (invisible).
        Transparency => transparency: f32 = 0.0, Type::Number, COLLIDER | MATERIAL;
        /// An image file's path or ID, drawn on each face of a part. Transparent texels are see-through.
        Texture => texture: Arc<str> = Arc::default(), Type::String, MATERIAL [asset(AssetKind::Image)];
        /// The columns and rows of a part's Texture. Zero uses `[sheets]` in game.toml, or else one cell.
        PartSheetSize => sheet_size: Vec2 = Vec2::ZERO, Type::Vector2, MATERIAL
            [named_as(Property::SheetSize), provisional_if(hooks::always)];
        /// The cell of a part's Texture to show, counted row by row from 0.
        PartCell => cell: u32 = 0, COUNT, MATERIAL
            [named_as(Property::Cell), provisional_if(hooks::always)];
    }

    /// How a part or a model takes light.
    Finish(finishes) for PART => {
        /// How matte a surface is, from 0 (a mirror) to 1. Unset, a model has its file's, and a part has a faint glint.
        Roughness => roughness: Option<f32> = None, SHARE, MATERIAL [reads_as(hooks::usual_roughness)];
        /// How much a surface is bare metal, from 0 to 1. Unset, a model has its file's.
        Metallic => metallic: Option<f32> = None, SHARE, MATERIAL [reads_as(hooks::or_zero)];
        /// The surface gives off this many times its colour. It lights nothing else.
        Glow => glow: f32 = 0.0, Type::Range(0.0, 1000.0), MATERIAL;
        /// How many times Texture repeats across each face.
        Tiling => tiling: Factor = Factor::ONE, Type::Factor, MATERIAL;
        /// When true, a part or a model casts no shadow.
        ShadowOff => casts_no_shadow: bool = false, Type::Bool, MATERIAL;
        /// The path of a WGSL file that shades a part, a model, or all that a 3D camera shows.
        PartShader => shader: Arc<str> = Arc::default(), Type::String, MATERIAL [named_as(Property::Shader), asset(AssetKind::Shader)];
    }

    /// How a Group or a Character shows its Mesh.
    Model(models) for PART [only_for(&[Prefab::Group, Prefab::Character])] => {
        /// Multiplies the size that a model has in its file. The entity's children keep their own sizes.
        ModelScale => scale: f32 = 1.0, Type::Range(1e-4, 1e4), COLLIDER | MATERIAL | ANIMATION [named_as(Property::Scale)];
        /// The clip that a model plays while no other does. A character's is Idle unless this is set.
        IdleAnimation => idle: Arc<str> = Arc::default(), Type::String, ANIMATION;
        /// The clip that a character's model plays while it walks. Empty is Walk.
        WalkAnimation => walk: Arc<str> = Arc::default(), Type::String, ANIMATION;
        /// The clip that a character's model plays, once, while it is in the air. Empty is Jump.
        JumpAnimation => jump: Arc<str> = Arc::default(), Type::String, ANIMATION;
        /// The clip that a character's model plays, once, when it dies. With none, the character tips over.
        DeathAnimation => death: Arc<str> = Arc::default(), Type::String, ANIMATION;
    }

    BoneLink(bone_links) for PART => {
        /// The node of its parent's model that the entity follows. Its Position and Orientation are measured from there.
        Bone => bone: Arc<str> = Arc::default(), Type::String, POSE;
    }

    /// A light, which shines from its parent part. Directly under World, it shines from its own Position.
    Light(lights) for PART [only_for(&[Prefab::PointLight, Prefab::SpotLight])] => {
        /// A light's colour.
        LightColor => color: Vec3 = Vec3::ONE, Type::Color, MATERIAL;
        /// A light's strength. At 1, what is close to it is about as bright as in sunlight; 0 turns it off.
        Intensity => intensity: f32 = 1.0, Type::Range(0.0, 1000.0), MATERIAL;
        /// The distance, in metres, at which a light has faded to nothing.
        Range => range: f32 = 10.0, Type::Range(0.0, 10_000.0), MATERIAL;
        /// A SpotLight shines along its −Z, at full strength up to this many degrees from that.
        InnerAngle => inner_angle: f32 = 20.0, HALF_ANGLE, MATERIAL;
        /// A SpotLight has faded to nothing this many degrees from its −Z.
        OuterAngle => outer_angle: f32 = 35.0, HALF_ANGLE, MATERIAL;
        /// Whether a light casts shadows. Of those in view that ask to, the nearest four do.
        Shadows => has_shadows: bool = false, Type::Bool, MATERIAL;
    }

    Solid(solids) for PART => {
        /// When true, only scripts move a part. When false, the server's physics does. A loose Group is one body.
        Anchored => is_anchored: bool = true, Type::Bool, COLLIDER;
        /// When false, things pass through a part. It still fires Touched, and stops rays.
        CanCollide => can_collide: bool = true, Type::Bool, COLLIDER;
        /// When false, rays, overlaps and shape casts do not find a part.
        CanQuery => can_query: bool = true, Type::Bool, COLLIDER;
        /// Whether a character that walks into the part climbs it, as a ladder.
        Climbable => is_climbable: bool = false, Type::Bool, COLLIDER;
        /// The name that Physics.SetCollisionRule knows a part by. If it is not set, it is that of the Group round it.
        CollisionGroup => group: Arc<str> = Arc::from("Default"), Type::String, COLLIDER;
    }

    /// What a part is made of, and how physics moves it.
    Substance(substances) for PART => {
        /// How much a surface grips. Where either of two has 0, they slide freely.
        Friction => friction: f32 = 0.5, Type::Range(0.0, 100.0), COLLIDER;
        /// How much a surface bounces, from 0 to 1. Of two that meet, the larger counts.
        Restitution => restitution: f32 = 0.0, SHARE, COLLIDER;
        /// The kilograms in each cubic metre of a part.
        Density => density: f32 = 1.0, Type::Range(1e-6, 1e6), COLLIDER;
        /// How quickly a loose part or group slows down by itself.
        LinearDamping => linear_damping: f32 = 0.0, WEIGHT, COLLIDER;
        /// How quickly a loose part or group stops turning by itself.
        AngularDamping => angular_damping: f32 = 0.4, WEIGHT, COLLIDER;
        /// Multiplies the gravity that a loose part, a loose group or a character feels.
        GravityScale => gravity_scale: f32 = 1.0, Type::Range(-1e3, 1e3), COLLIDER;
        /// Keeps physics from turning a loose part or group.
        FixedRotation => has_fixed_rotation: bool = false, Type::Bool, COLLIDER;
    }

    /// A character's health and movement settings.
    Humanoid(humanoids) for PART => {
        /// A character's health; at 0 it dies. Reading it gives a value clamped from 0 to MaxHealth.
        Health => health: f32 = 100.0, Type::Number, [reads_as(hooks::health_left), on_change(hooks::follow_health)];
        /// A character's maximum Health.
        MaxHealth => max_health: f32 = 100.0, LENGTH, [on_change(hooks::follow_max_health)];
        /// A character's walking speed, in metres a second.
        WalkSpeed => walk_speed: f32 = 5.0, SPEED, ;
        /// A character's upward speed at the start of a jump, in metres a second.
        JumpPower => jump_power: f32 = 5.5, SPEED, ;
        /// The direction in which a character with no player walks. A length of 1 is full speed.
        MoveDirection => move_direction: Vec3 = Vec3::ZERO, Type::Vector3, ;
        /// Whether a character turns to face the way that it walks, or the way that its player's camera looks.
        AutoRotate => turns_itself: bool = true, Type::Bool, ;
        /// How many times a character can jump before it lands again.
        MaxJumps => max_jumps: u16 = 1, Type::Whole(0.0, 255.0), ;
        /// The steepest slope that a character walks up, in degrees.
        MaxSlopeAngle => max_slope: f32 = 50.0, Type::Range(0.0, 85.0), ;
        /// While true, TakeDamage does nothing to a character.
        Invulnerable => is_invulnerable: bool = false, Type::Bool, ;
        /// The entity that the last TakeDamage named, or nil.
        Attacker => attacker: Option<Link> = None, Type::Entity, ;
    }

    /// A 3D camera's settings.
    Lens(lenses) for PART => {
        /// The camera's vertical field of view, in degrees.
        FieldOfView => field_of_view: f32 = 70.0, Type::Range(1.0, 170.0), ;
        /// The part that the camera orbits. Defaults to the local player's character.
        Subject => subject: Option<Link> = None, Type::Entity,
            [checked_by(hooks::check_subject), reads_as(hooks::camera_subject), on_write(hooks::resume_orbit)];
        /// The camera's distance from its Subject, in metres. The mouse wheel changes it.
        OrbitDistance => distance: f32 = 6.0, Type::Range(0.0, 1000.0), ;
    }

    /// How a 3D camera is aimed.
    Aim(aims) for PART [only_for(&[Prefab::Camera, Prefab::MainCamera])] => {
        /// Shifts what a camera orbits, in metres: to its right, upwards and backwards. It suits a view over the shoulder.
        CameraOffset => offset: Vec3 = Vec3::ZERO, Type::Vector3, [named_as(Property::Offset)];
        /// Whether the mouse wheel changes OrbitDistance.
        CanZoom => can_zoom: bool = true, Type::Bool, ;
        /// Multiplies how fast the mouse, a stick or a finger turns the camera.
        LookSensitivity => sensitivity: f32 = 1.0, Type::Range(0.0, 100.0), ;
    }

    /// World-wide settings, held by `World`: gravity, respawning and lighting.
    Climate(climates) for PART => {
        /// The acceleration of gravity, in metres a second squared. Also available as `Physics.Gravity`.
        Gravity => gravity: Vec3 = Vec3::new(0.0, -9.81, 0.0), Type::Vector3, ;
        /// The delay between a player's death and their respawn, in seconds.
        RespawnTime => respawn_time: f32 = 2.0, LENGTH, ;
        /// A character that falls below this height dies.
        FallLimit => fall_limit: f32 = -50.0, Type::Number, ;
        /// A client has only the children of World that are within this many metres; 0 sends them all.
        StreamRadius => stream_radius: f32 = 0.0, LENGTH, [written_by(Writer::Server)];
        /// The direction towards the sun.
        SunDirection => sun_direction: Vec3 = Vec3::new(0.45, 0.75, 0.55), Type::Vector3, ;
        /// The colour of sunlight.
        SunColor => sun_color: Vec3 = Vec3::new(1.0, 0.97, 0.9), Type::Color, ;
        /// The colour of the sky overhead.
        SkyColor => sky_color: Vec3 = Vec3::new(0.33, 0.56, 0.9), Type::Color, ;
        /// The colour of the sky at the horizon. It also lights shaded surfaces and colours distant haze.
        HorizonColor => horizon_color: Vec3 = Vec3::new(0.8, 0.87, 0.95), Type::Color, ;
        /// The light in the shade. Once it is set, it replaces the light that comes from the sky.
        AmbientColor => ambient_color: Option<Vec3> = None, Type::Color, [reads_as(hooks::or_horizon)];
        /// The colour of fog and of distant haze. Unset, it is HorizonColor.
        FogColor => fog_color: Option<Vec3> = None, Type::Color, [reads_as(hooks::or_horizon)];
        /// The distance from the camera at which fog begins, in metres.
        FogStart => fog_start: f32 = 0.0, LENGTH, ;
        /// The distance at which fog hides everything, in metres; 0 is no fog.
        FogEnd => fog_end: f32 = 0.0, LENGTH, ;
        /// An equirectangular image in place of the sky. It also lights the shade, and shows in reflections.
        Panorama => panorama: Arc<str> = Arc::default(), Type::String, [asset(AssetKind::Image)];
        /// How strongly the brightest things spill light over their surroundings; 0 is not at all, and 1 is strong.
        Bloom => bloom: f32 = 0.0, Type::Range(0.0, 100.0), ;
        /// Multiplies all the light in the picture. Panels and the UI are not affected.
        Exposure => exposure: f32 = 1.0, Type::Range(0.0, 1000.0), ;
        /// Whether characters block one another.
        CharacterCollision => characters_collide: bool = false, Type::Bool, ;
    }

    /// A place in the 2D world, measured from the parent. Units are pixels, and y is down.
    Transform2D(sprite_transforms) for SPRITE => {
        /// Where a sprite's AnchorPoint is, a tile map's top left corner, or the centre of a camera's view.
        SpritePosition => position: Vec2 = Vec2::ZERO, Type::Vector2, POSE [named_as(Property::Position)];
        /// Turns a sprite and its descendants, in degrees clockwise.
        SpriteRotation => rotation: f32 = 0.0, Type::Number, POSE [named_as(Property::Rotation)];
        /// Scales a sprite and its descendants. Below zero it mirrors.
        SpriteScale => scale: Factor = Factor::ONE, Type::Factor, POSE [named_as(Property::Scale)];
        /// In pixels a second. An anchored sprite travels by it, through everything.
        SpriteVelocity => velocity: Vec2 = Vec2::ZERO, Type::Vector2, VELOCITY [named_as(Property::Velocity)];
        /// How fast a sprite turns, in degrees a second.
        SpriteAngularVelocity => spin: f32 = 0.0, Type::Number, VELOCITY [named_as(Property::AngularVelocity)];
    }

    /// How a sprite, a tile map or an emitter's particles look.
    Appearance(appearances) for SPRITE [brings(Component::Transform2D)] => {
        /// A sprite's size in pixels. Zero is the size of its image or cell.
        SpriteSize => size: Vec2 = Vec2::ZERO, Type::Vector2, PAINT | COLLIDER [named_as(Property::Size)];
        /// The point of a sprite that Position places and Rotation turns about: (0, 0) is top left.
        SpriteAnchor => anchor: Vec2 = Vec2::splat(0.5), Type::Vector2, PAINT | COLLIDER [named_as(Property::AnchorPoint)];
        /// The cell of a sprite's sheet to show, counted row by row from 0. An animation sets it.
        SpriteCell => cell: u32 = 0, COUNT, CELL [named_as(Property::Cell)];
        /// Tints the image. With no image, it is the colour of a rectangle.
        SpriteColor => color: Vec3 = Vec3::ONE, Type::Color, PAINT [named_as(Property::Color)];
        /// From 0 (opaque) to 1 (invisible). Children are not affected.
        SpriteTransparency => transparency: f32 = 0.0, Type::Number, PAINT [named_as(Property::Transparency)];
        /// Mixes the image towards white, from 0 to 1, and keeps its outline.
        Flash => flash: f32 = 0.0, Type::Number, PAINT;
        /// How the image is blended with what is beneath it.
        BlendMode => blend_mode: BlendMode = BlendMode::Normal, Type::Enum(BlendMode::NAMES), PAINT;
        /// Mirrors a sprite's image from left to right.
        SpriteFlipX => flip_x: bool = false, Type::Bool, PAINT [named_as(Property::FlipX)];
        /// Mirrors a sprite's image from top to bottom.
        SpriteFlipY => flip_y: bool = false, Type::Bool, PAINT [named_as(Property::FlipY)];
    }

    Sheet(sheets) for SPRITE => {
        /// A PNG, JPEG, WebP or Aseprite file, or the JSON that Aseprite exports. "0" is none.
        SpriteImage => image: Arc<str> = no_image(), Type::String, MATERIAL | COLLIDER | ANIMATION
            [named_as(Property::Image), asset(AssetKind::Image)];
        /// The image's columns and rows. Zero uses `[sheets]` in game.toml, or an Aseprite file's frames.
        SpriteSheetSize => sheet_size: Vec2 = Vec2::ZERO, Type::Vector2, MATERIAL | COLLIDER [named_as(Property::SheetSize)];
        /// The region of the image to show, in texels, in place of Cell. An empty rectangle is ignored.
        SpriteRect => rect: Rect = Rect::ZERO, Type::Sides, MATERIAL | COLLIDER [named_as(Property::ImageRect)];
        /// The tag of an Aseprite image that plays while no other does.
        SpriteIdleAnimation => idle: Arc<str> = Arc::default(), Type::String, ANIMATION [named_as(Property::IdleAnimation)];
    }

    /// How an entity and its descendants are drawn in the 2D world. World2D has these too.
    Layer(layers) for SPRITE => {
        /// When false, the entity and its descendants are not drawn. They still collide.
        SpriteVisible => is_visible: bool = true, Type::Bool, MATERIAL [named_as(Property::Visible)];
        /// The draw order among siblings. Below zero, a sprite is drawn behind its parent.
        SpriteZIndex => z_index: i16 = 0, RANK, MATERIAL [named_as(Property::ZIndex)];
        /// Draws children of equal ZIndex from the top down, by their Position.
        YSort => sorts_by_y: bool = false, Type::Bool, MATERIAL;
        /// How fast the subtree scrolls as the camera moves: 0 stays still, and 1 keeps up with the world.
        Parallax => parallax: Factor = Factor::ONE, Type::Factor, MATERIAL;
        /// Pixelated keeps each texel a hard square. If it is not set, it is the parent's.
        SpriteResampleMode => resample_mode: ResampleMode = ResampleMode::Default, Type::Enum(ResampleMode::NAMES), MATERIAL
            [named_as(Property::ResampleMode)];
    }

    SpriteShader(sprite_shaders) for SPRITE => {
        /// The path of a WGSL file that shades a sprite, a tile map, particles, or all that a camera shows.
        SpriteShader => path: Arc<str> = Arc::default(), Type::String, MATERIAL
            [named_as(Property::Shader), asset(AssetKind::Shader)];
    }

    /// A grid of cells, which SetCell fills.
    Tiles(tile_maps) for SPRITE [brings(Component::Transform2D)] => {
        /// The size of a tile map's cells, in pixels. It also cuts up an Image that has no SheetSize.
        TileSize => tile_size: Vec2 = Vec2::splat(16.0), Type::Vector2, MATERIAL | COLLIDER [checked_by(hooks::check_tile_size)];
        /// The cells of the Image that are solid.
        SolidCells => solid_cells: Arc<[u32]> = Arc::default(), Type::Numbers, COLLIDER;
        /// Makes every cell that is not empty solid.
        AllSolid => is_all_solid: bool = false, Type::Bool, COLLIDER;
        /// A .tmj, .tmx or .ldtk file, whose layers and objects become the tile map's children.
        Map => map: Arc<str> = Arc::default(), Type::String,
            [asset(AssetKind::Map), written_by(Writer::Server), on_change(hooks::queue_map)];
        /// The name of the level to load from an LDtk Map. Empty is its first.
        Level => level: Arc<str> = Arc::default(), Type::String, [written_by(Writer::Server), on_change(hooks::queue_map)];
    }

    /// How a sprite or a tile map collides.
    Collision(collisions) for SPRITE => {
        /// A sprite's shape for Move, Touched, queries and physics.
        Collider => shape: ColliderShape = ColliderShape::None, Type::Enum(ColliderShape::NAMES), COLLIDER;
        /// The collider's size, which AnchorPoint places as it does the image. Zero is the sprite's size.
        ColliderSize => size: Vec2 = Vec2::ZERO, Type::Vector2, COLLIDER;
        /// Shifts the collider from the sprite's Position.
        ColliderOffset => offset: Vec2 = Vec2::ZERO, Type::Vector2, COLLIDER;
        /// The corners of a Polygon collider, or of a map object's outline, from the sprite's Position.
        SpritePoints => points: Arc<[Vec2]> = Arc::default(), Type::Vectors, COLLIDER
            [named_as(Property::Points), checked_by(hooks::check_outline)];
        /// When false, physics moves a sprite.
        SpriteAnchored => is_anchored: bool = true, Type::Bool, COLLIDER [named_as(Property::Anchored), on_change(hooks::halt_when_anchored)];
        /// When false, things pass through. The collider still fires Touched, and stops rays.
        SpriteCanCollide => can_collide: bool = true, Type::Bool, COLLIDER [named_as(Property::CanCollide)];
        /// Makes a collider or a tile map block only from above.
        OneWay => is_one_way: bool = false, Type::Bool, COLLIDER;
        /// The name that Physics.SetCollisionRule knows the collider by.
        SpriteCollisionGroup => group: Arc<str> = Arc::from("Default"), Type::String, COLLIDER [named_as(Property::CollisionGroup)];
        /// The steepest slope that Move walks on, in degrees. At 0 it slides along all, as seen from above.
        SpriteMaxSlopeAngle => max_slope: f32 = 50.0, Type::Range(0.0, 85.0), COLLIDER [named_as(Property::MaxSlopeAngle)];
    }

    /// What a sprite is made of, and how physics moves it.
    RigidBody(rigid_bodies) for SPRITE => {
        /// How much a surface grips. Where either of two has 0, they slide freely.
        SpriteFriction => friction: f32 = 0.5, Type::Range(0.0, 100.0), COLLIDER [named_as(Property::Friction)];
        /// How much a surface bounces, from 0 to 1. Of two that meet, the larger counts.
        SpriteRestitution => restitution: f32 = 0.0, SHARE, COLLIDER [named_as(Property::Restitution)];
        /// The mass of each square pixel of the collider.
        SpriteDensity => density: f32 = 1.0, Type::Range(1e-6, 1e6), COLLIDER [named_as(Property::Density)];
        /// How quickly a loose sprite slows down by itself.
        SpriteLinearDamping => linear_damping: f32 = 0.0, WEIGHT, COLLIDER [named_as(Property::LinearDamping)];
        /// How quickly a loose sprite stops turning by itself.
        SpriteAngularDamping => angular_damping: f32 = 0.0, WEIGHT, COLLIDER [named_as(Property::AngularDamping)];
        /// Multiplies the gravity that a loose sprite feels.
        SpriteGravityScale => gravity_scale: f32 = 1.0, Type::Range(-1e3, 1e3), COLLIDER [named_as(Property::GravityScale)];
        /// Keeps physics from turning a loose sprite.
        SpriteFixedRotation => has_fixed_rotation: bool = false, Type::Bool, COLLIDER [named_as(Property::FixedRotation)];
    }

    /// What a sprite's last Move met.
    Footing(footings) for SPRITE => {
        /// Whether the last Move ended on a floor. Read only.
        IsOnFloor => is_on_floor: bool = false, Type::Bool, [written_by(Writer::Engine)];
        /// Whether a wall stopped the last Move. Read only.
        IsOnWall => is_on_wall: bool = false, Type::Bool, [written_by(Writer::Engine)];
        /// Whether a ceiling stopped the last Move. Read only.
        IsOnCeiling => is_on_ceiling: bool = false, Type::Bool, [written_by(Writer::Engine)];
    }

    /// Makes particles. They also take the emitter's Image, SheetSize, BlendMode, Color and Transparency.
    Emitter(emitters) for SPRITE [brings(Component::Transform2D)] => {
        /// How many particles an emitter makes each second.
        Rate => rate: f32 = 0.0, WEIGHT, ;
        /// How long a particle lasts, in seconds.
        Lifetime => lifetime: f32 = 1.0, Type::Range(0.0, 600.0), ;
        /// A particle's first speed, in pixels a second. Under a part it is in metres, and starts as 3.
        Speed => speed: f32 = 100.0, SIGNED, [reads_as(hooks::particle_speed)];
        /// The direction that particles start in, which is up until it is set. It turns with the emitter.
        EmitDirection => direction: Vec3 = Vec3::NEG_Y, Type::Vector3, [reads_as(hooks::particle_direction)];
        /// How far particles stray to each side of EmitDirection, in degrees. 180 is all round.
        Spread => spread: f32 = 180.0, Type::Range(0.0, 360.0), ;
        /// The size of the rectangle or box that particles start in, centred on the emitter.
        EmitSize => area: Vec3 = Vec3::ZERO, Type::Vector3, ;
        /// The acceleration of particles, in pixels or metres a second squared.
        Acceleration => acceleration: Vec3 = Vec3::ZERO, Type::Vector3, ;
        /// How quickly particles slow down. At 1, they lose 63% of their speed each second.
        Drag => drag: f32 = 0.0, Type::Range(0.0, 1000.0), ;
        /// How fast particles turn, in degrees a second.
        Spin => spin: f32 = 0.0, SIGNED, ;
        /// A particle's first width, in pixels. Under a part it is in metres, and starts as 0.2.
        ParticleSize => size: f32 = 8.0, WEIGHT, [reads_as(hooks::particle_size)];
        /// A particle's last width. Unset, it is ParticleSize.
        EndParticleSize => end_size: Option<f32> = None, WEIGHT, [reads_as(hooks::last_size)];
        /// A particle's last colour. Unset, it is Color.
        EndColor => end_color: Option<Vec3> = None, Type::Color, [reads_as(hooks::last_color)];
        /// A particle's last transparency. Unset, it is Transparency.
        EndTransparency => end_transparency: Option<f32> = None, Type::Number, [reads_as(hooks::last_transparency)];
        /// The share by which each particle's lifetime, speed, size and spin may differ from the emitter's.
        Variation => variation: f32 = 0.0, SHARE, ;
    }

    /// A 2D camera's settings.
    Lens2D(lenses_2d) for SPRITE [brings(Component::Transform2D)] => {
        /// How much a 2D camera magnifies the world.
        Zoom => zoom: f32 = 1.0, Type::Range(1e-3, 1e3), MATERIAL;
        /// The sprite that a 2D camera follows, or nil.
        SpriteSubject => subject: Option<Link> = None, Type::Entity, MATERIAL
            [named_as(Property::Subject), checked_by(hooks::check_sprite)];
        /// How many seconds a 2D camera trails its Subject by.
        Smoothing => smoothing: f32 = 0.0, LENGTH, MATERIAL;
        /// The part of the world that a 2D camera's view stays inside. An empty rectangle is no limit.
        Bounds => bounds: Rect = Rect::ZERO, Type::Sides, MATERIAL;
        /// How much of the world a 2D camera shows at least, at Zoom 1, whatever the window's size.
        SpriteDesignSize => design_size: Vec2 = Vec2::ZERO, Type::Vector2, MATERIAL [named_as(Property::DesignSize)];
        /// Draws each pixel of the world as a whole number of the screen's, with hard edges.
        PixelPerfect => is_pixel_perfect: bool = false, Type::Bool, MATERIAL;
    }

    /// Settings of the whole 2D world, held by `World2D`.
    Climate2D(climates_2d) for SPRITE => {
        /// The acceleration of loose sprites, in pixels a second squared.
        SpriteGravity => gravity: Vec2 = Vec2::new(0.0, 980.0), Type::Vector2, [named_as(Property::Gravity)];
        /// A client has only the children of World2D that are within this many pixels; 0 sends them all.
        SpriteStreamRadius => stream_radius: f32 = 0.0, LENGTH, [named_as(Property::StreamRadius), written_by(Writer::Server)];
        /// The groups that pass through each other, two names for each rule. Physics.SetCollisionRule sets it.
        CollisionRules => rules: Arc<[Arc<str>]> = Arc::default(), Type::Strings, [written_by(Writer::Engine), on_change(hooks::follow_collision_rules)];
    }

    /// Ties its parent to another part or sprite, or to the world.
    Joint(joints) for JOINT => {
        /// The part or sprite that a joint ties its parent to. Nil is the world.
        Other => other: Option<Link> = None, Type::Entity, [checked_by(hooks::check_joint_end)];
        /// Where a joint holds its parent, in the parent's own space.
        Anchor => anchor: Vec3 = Vec3::ZERO, Type::Vector3, ;
        /// Where a joint holds Other, in Other's own space. Unset, it is the same point as Anchor.
        OtherAnchor => other_anchor: Option<Vec3> = None, Type::Vector3, ;
        /// The direction that a SliderJoint slides in, or that a part's Hinge turns about, in its parent's space.
        JointAxis => axis: Vec3 = Vec3::Y, Type::Vector3, ;
        /// Keeps a Hinge or a SliderJoint between LimitsMin and LimitsMax. A part's BallJoint swings by up to LimitsMax.
        UseLimits => uses_limits: bool = false, Type::Bool, ;
        /// A Hinge's least angle in degrees, or a SliderJoint's least travel in pixels or metres.
        LimitsMin => limits_min: f32 = 0.0, SIGNED, ;
        /// A Hinge's greatest angle in degrees, or a SliderJoint's greatest travel in pixels or metres.
        LimitsMax => limits_max: f32 = 0.0, SIGNED, ;
        /// Drives a Hinge or a SliderJoint at MotorTargetVelocity.
        UseMotor => uses_motor: bool = false, Type::Bool, ;
        /// A motor's speed, in degrees, pixels or metres a second.
        MotorTargetVelocity => motor_velocity: f32 = 0.0, SIGNED, ;
        /// The most torque or force that a motor has; 0 is no limit.
        MotorForce => motor_force: f32 = 0.0, LENGTH, ;
        /// A Rope's length. At 0 it is the distance between its anchors when it was tied.
        RopeLength => length: f32 = 0.0, LENGTH, [named_as(Property::MaxDistance)];
        /// The force at which a joint breaks; 0 is never.
        BreakForce => break_force: f32 = 0.0, LENGTH, ;
        /// Whether a joint has broken, and holds nothing. Set it to false to tie the joint again.
        IsBroken => is_broken: bool = false, Type::Bool, [on_change(hooks::announce_break)];
        /// How far a joint's parent has turned since it was tied, from −180 to 180 degrees. Read only.
        Angle => tied_at: Option<f32> = None, Type::Number, [written_by(Writer::Engine), reads_as(hooks::joint_angle)];
    }
    ;
    unstored {
        /// A part's or a sprite's Position, measured from World or World2D.
        WorldPosition: Type::Vector3, Converted;
        /// A part's Orientation, measured from World.
        WorldOrientation: Type::Vector3, Converted;
        /// The direction in the world of a part's −Z, which is the way that it faces.
        LookVector: Type::Vector3, Derived;
        /// How many of an emitter's particles are alive.
        ParticleCount: Type::Number, Computed;
        /// The entity's parent, or nil.
        Parent: Type::Entity, Link;
        /// The only player to whom this subtree replicates; nil is everyone. Server only.
        ReplicateTo: Type::Player, Link;
        /// On World and World2D: the client's camera.
        Camera: Type::Entity, Derived;
        /// On World: the `screen` root, whose AbsoluteSize is the window's size.
        Screen: Type::Entity, Derived;
        /// A player's ID.
        UserId: Type::Number, Derived;
        /// An ID for the node's Text. Equal texts have the same ID.
        TextId: Type::Number, Derived;
        /// The node's top left corner relative to its root, before any Offset, Rotation or Scale.
        AbsolutePosition: Type::Vector2, Computed;
        /// Where a part or a sprite is drawn in the world. What the server moves is drawn a little behind its Position.
        DrawnPosition: Type::Vector3, Computed;
        /// The node's size after layout; zero while the node is not shown.
        AbsoluteSize: Type::Vector2, Computed;
        /// The size of a scrolling frame's canvas.
        AbsoluteCanvasSize: Type::Vector2, Computed;
        /// The text as shown, after translation: Text, or a placeholder, password dots or selected option.
        DisplayText: Type::Text, Derived;
        /// The size of the node's text, after wrapping.
        TextBounds: Type::Vector2, Computed;
        /// How many lines the text takes.
        LineCount: Type::Number, Computed;
        /// Whether the pointer is over the node.
        IsHovered: Type::Bool, Computed;
        /// Whether the node is being pressed.
        IsPressed: Type::Bool, Computed;
        /// Whether the node has focus.
        IsFocused: Type::Bool, Computed;
        /// Whether the node's Activated signal fired this frame.
        WasActivated: Type::Bool, Computed;
        /// Whether the pointer holds the node, and has moved 4 px since it pressed it.
        IsDragging: Type::Bool, Computed;
        /// Whether the node's DoubleClicked signal fired this frame.
        WasDoubleClicked: Type::Bool, Computed;
        /// Whether the node's RightClicked signal fired this frame.
        WasRightClicked: Type::Bool, Computed;
        /// Whether the player changed the control's value this frame.
        WasChanged: Type::Bool, Computed;
        /// Whether the player submitted the text box this frame.
        WasSubmitted: Type::Bool, Computed;
        /// Whether the node's Direction, with the language, comes to right to left.
        IsMirrored: Type::Bool, Derived;
    }
}

const _: () = assert!(size_of::<components::UITextStyle>() == 44);
