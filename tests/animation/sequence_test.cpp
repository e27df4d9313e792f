#include <osgserial/scene/switch.h>

#include <algorithm>

#include "animated_scenes.h"

namespace osgserial::test {
namespace {

/// The child that is shown in the middle of each of twelve seconds, for a running sequence of four.
std::string framesShown(const std::function<void(Sequence&)>& change) {
    const auto sequence = holding<Sequence>({make<Node>(), make<Node>(), make<Node>(), make<Node>()});
    sequence->speed = 1;
    sequence->mode = Sequence::Mode::Start;
    change(*sequence);
    const Animator animator{NodeGraph(sequence)};
    std::string frames;
    for (int second = 0; second < 12; ++second) {
        const auto shown = animator.poseOf(*sequence, second + 0.5).shownChildren.value_or(std::vector<bool>());
        const auto child = std::find(shown.begin(), shown.end(), true);
        frames += child == shown.end() ? "-" : std::to_string(child - shown.begin());
    }
    return frames;
}

}  // namespace

TEST_CASE("a sequence loops or swings through its interval in either direction") {
    CHECK(framesShown([](Sequence&) {}) == "012301230123");
    CHECK(framesShown([](Sequence& it) { it.loopMode = Sequence::LoopMode::Swing; }) == "012321012321");
    CHECK(framesShown([](Sequence& it) { std::swap(it.begin, it.end); }) == "321032103210");
    CHECK(framesShown([](Sequence& it) { it.speed = -1; }) == "032103210321");
    CHECK(framesShown([](Sequence& it) { it.begin = 2, it.end = 99; }) == "232323232323");
}

TEST_CASE("a sequence keeps to its frame times and its speed") {
    CHECK(framesShown([](Sequence& it) { it.frameTimes = {2, 0, 1, 3}; }) == "002333002333");
    CHECK(framesShown([](Sequence& it) { it.speed = 0.5; }) == "001122330011");
    CHECK(framesShown([](Sequence& it) { it.defaultTime = 3; }) == "000111222333");
    CHECK(framesShown([](Sequence& it) { it.defaultTime = 0; }) == "000000000000");
}

TEST_CASE("a sequence ends after its repeats") {
    CHECK(framesShown([](Sequence& it) { it.numRepeats = 2; }) == "012301233333");
    CHECK(framesShown([](Sequence& it) { it.numRepeats = 2, it.clearOnStop = true; }) == "01230123----");
    CHECK(framesShown([](Sequence& it) { it.numRepeats = 2, it.clearOnStop = true, it.lastFrameTime = 3; }) ==
          "0123012333--");
    CHECK(framesShown([](Sequence& it) { it.numRepeats = 3, it.loopMode = Sequence::LoopMode::Swing; }) ==
          "012321012333");
}

TEST_CASE("a sequence that does not run shows its first frame unless it clears") {
    CHECK(framesShown([](Sequence& it) { it.mode = Sequence::Mode::Pause, it.begin = 1; }) == "111111111111");
    CHECK(framesShown([](Sequence& it) { it.speed = 0; }) == "000000000000");
    CHECK(framesShown([](Sequence& it) { it.mode = Sequence::Mode::Stop, it.clearOnStop = true; }) == "------------");
    CHECK(framesShown([](Sequence& it) { it.children.clear(); }) == "------------");
}

}  // namespace osgserial::test
