// Images stored as ordinary objects, which have no pixels; moving images; transfer functions.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/image_stream.h>
#include <osgserial/scene/transfer_function.h>
#include <osgserial/wrappers/layouts.h>

#include "osg/families.h"

namespace osgserial {
namespace {

constexpr auto writeHints = names<Image::WriteHint>({
    {"NO_PREFERENCE", Image::WriteHint::NoPreference},
    {"STORE_INLINE", Image::WriteHint::StoreInline},
    {"EXTERNAL_FILE", Image::WriteHint::ExternalFile},
});

constexpr auto allocationModes = names<Image::AllocationMode>({
    {"NO_DELETE", Image::AllocationMode::NoDelete},
    {"USE_NEW_DELETE", Image::AllocationMode::NewDelete},
    {"USE_MALLOC_FREE", Image::AllocationMode::MallocFree},
});

constexpr auto origins = names<Image::Origin>({
    {"BOTTOM_LEFT", Image::Origin::BottomLeft},
    {"TOP_LEFT", Image::Origin::TopLeft},
});

constexpr auto loopingModes = names<ImageStream::LoopingMode>({
    {"NO_LOOPING", ImageStream::LoopingMode::NoLooping},
    {"LOOPING", ImageStream::LoopingMode::Looping},
});

constexpr auto imageSequenceModes = names<ImageSequence::Mode>({
    {"PRE_LOAD_ALL_IMAGES", ImageSequence::Mode::PreloadAll},
    {"PAGE_AND_RETAIN_IMAGES", ImageSequence::Mode::PageAndRetain},
    {"PAGE_AND_DISCARD_USED_IMAGES", ImageSequence::Mode::PageAndDiscard},
    {"LOAD_AND_RETAIN_IN_UPDATE_TRAVERSAL", ImageSequence::Mode::LoadOnUpdateAndRetain},
    {"LOAD_AND_DISCARD_IN_UPDATE_TRAVERSAL", ImageSequence::Mode::LoadOnUpdateAndDiscard},
});

constexpr auto imageList = [](auto& io, auto& images) {
    io.list(images, [&](auto& image) { io.items(imageRecord(image)); });
};

// Up to OpenSceneGraph 3.2 ColorMap was a user field, so binary has a presence byte before it. The text is the same.
constexpr LayoutVariant colorMapAsUserField{
    .name = "color-map-user-field", .possible = {.last = 129}, .usual = {.last = 111}};

constexpr auto oldColorMap = [](auto& io, auto& colorMap) {
    io.list(colorMap, [&](auto& entry) { io.line(entry.first, entry.second); });
};

OSGSERIAL_WRAPPER(imageWrapper, Image, "osg::Image", "osg::Object osg::BufferData(154+) osg::Image",
    OSGSERIAL_STRING(FileName, fileName).since(112),
    OSGSERIAL_ENUM(WriteHint, writeHint, writeHints).since(112),
    OSGSERIAL_ENUM(AllocationMode, allocationMode, allocationModes).since(112),
    OSGSERIAL_GLENUM(InternalTextureFormat, internalTextureFormat).since(112),
    OSGSERIAL_GLENUM(DataType, dataType).since(112),
    OSGSERIAL_GLENUM(PixelFormat, pixelFormat).since(112),
    OSGSERIAL_INT(RowLength, rowLength).since(112),
    OSGSERIAL_UINT(Packing, packing).since(112),
    OSGSERIAL_ENUM(Origin, origin, origins).since(112));

OSGSERIAL_WRAPPER(audioStreamWrapper, AudioStream, "osg::AudioStream", "osg::Object osg::AudioStream");

OSGSERIAL_WRAPPER(audioSinkWrapper, AudioSink, "osg::AudioSink", "osg::Object osg::AudioSink");

OSGSERIAL_WRAPPER(imageStreamWrapper, ImageStream, "osg::ImageStream",
    "osg::Object osg::BufferData(154+) osg::Image osg::ImageStream",
    OSGSERIAL_ENUM(LoopingMode, loopingMode, loopingModes),
    OSGSERIAL_LIST(AudioStreams, audioStreams));

OSGSERIAL_WRAPPER(imageSequenceWrapper, ImageSequence, "osg::ImageSequence",
    "osg::Object osg::BufferData(154+) osg::Image osg::ImageStream osg::ImageSequence",
    OSGSERIAL_DOUBLE(ReferenceTime, referenceTime),
    OSGSERIAL_DOUBLE(TimeMultiplier, timeMultiplier),
    OSGSERIAL_ENUM(Mode, mode, imageSequenceModes),
    OSGSERIAL_DOUBLE(Length, length),
    OSGSERIAL_USER(FileNames, fileNames, layouts::list),
    OSGSERIAL_USER(Images, images, imageList));

OSGSERIAL_WRAPPER(transferFunctionWrapper, TransferFunction, "osg::TransferFunction",
    "osg::Object osg::TransferFunction");

OSGSERIAL_WRAPPER(transferFunction1DWrapper, TransferFunction1D, "osg::TransferFunction1D",
    "osg::Object osg::TransferFunction osg::TransferFunction1D",
    OSGSERIAL_MAP(ColorMap, colorMap).notIn(colorMapAsUserField),
    OSGSERIAL_USER(ColorMap, colorMap, oldColorMap).onlyIn(colorMapAsUserField));

}  // namespace

void addImageWrappers(Registry& registry) {
    registry.add({imageWrapper, audioStreamWrapper, audioSinkWrapper, imageStreamWrapper, imageSequenceWrapper,
                  transferFunctionWrapper, transferFunction1DWrapper});
}

}  // namespace osgserial
