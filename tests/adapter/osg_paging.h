#pragma once

// Drives OpenSceneGraph's own DatabasePager without a window.

#include <chrono>
#include <cstdint>
#include <osg/Drawable>
#include <osg/FrameStamp>
#include <osg/Texture>
#include <osgDB/DatabasePager>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace osgserial::test {

struct PagedContent {
    unsigned drawables = 0;
    std::uint64_t textureBytes = 0;
    bool operator==(const PagedContent&) const = default;
};

/// Stands in for the cull traversal. Without a view, each PagedLOD asks for its finest level.
class FinestLevelVisitor final : public osg::NodeVisitor {
public:
    FinestLevelVisitor() : NodeVisitor(TRAVERSE_ACTIVE_CHILDREN) {}

    using NodeVisitor::apply;
    void apply(osg::Drawable& drawable) override {
        ++seen.drawables;
        const osg::StateSet* state = drawable.getStateSet();
        const auto* texture = state != nullptr ? state->getTextureAttribute(0, osg::StateAttribute::TEXTURE) : nullptr;
        if (const osg::Image* image = texture != nullptr ? texture->asTexture()->getImage(0) : nullptr)
            seen.textureBytes += image->getTotalSizeInBytes();
    }

    PagedContent seen;
};

/// Asks for each file once, so that paging ends even if one cannot be read.
class OnceOnlyPager final : public osgDB::DatabasePager {
public:
    void requestNodeFile(const std::string& name, osg::NodePath& path, float priority, const osg::FrameStamp* frame,
                         osg::ref_ptr<osg::Referenced>& request, const osg::Referenced* options) override {
        if (!asked_.insert(name).second) return;
        DatabasePager::requestNodeFile(name, path, priority, frame, request, options);
        pending_.push_back(request);
        request = nullptr;
    }

    /// A request that has been merged or has failed is in none of the pager's queues, and with none of its threads.
    bool isBusy() {
        std::erase_if(pending_, [](const auto& request) { return request->referenceCount() == 1; });
        return !pending_.empty();
    }

private:
    std::set<std::string> asked_;
    std::vector<osg::ref_ptr<osg::Referenced>> pending_;
};

/// Pages in the finest level of everything, and returns what then shows.
inline PagedContent pageIn(osg::Node& root, unsigned threads) {
    const osg::ref_ptr<OnceOnlyPager> pager = new OnceOnlyPager;
    pager->setUpThreads(threads, 0);
    pager->setTargetMaximumNumberOfPageLOD(~0U);
    pager->registerPagedLODs(&root);
    const osg::ref_ptr<osg::FrameStamp> frame = new osg::FrameStamp;
    FinestLevelVisitor visitor;
    visitor.setFrameStamp(frame.get());
    visitor.setDatabaseRequestHandler(pager.get());
    for (bool wasBusy = true; wasBusy || pager->isBusy();) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        pager->updateSceneGraph(*frame);
        wasBusy = pager->isBusy();
        visitor.seen = {};
        root.accept(visitor);
    }
    pager->cancel();
    return visitor.seen;
}

}  // namespace osgserial::test
