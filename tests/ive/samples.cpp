#include "ive/ive_file.h"

namespace osgserial::test {
namespace {

constexpr const char* nodeSample = R"(
@ #2 #1 [12 name] 0b [31 1b #2 @ +Node] [-12 name] 0b ( 'first' | 'second' ) 0b
    1b #51 +Object f3 d4 1 #15 +Object 0 ( 0f f10 | 1f f10 )
    [6 1b #52 +Object f8] [39 1b #30001B +Object 1 2 3 4 5] [10 1b f4] #FF
| @ #4 +Pair d16
| @ #13 +Group 1
| @ #14 +Transform f13
| @ #30 +Transform f7 2 1b [25 0.25f 8f f1] f4 1f 2f 3f
| @ #29 +Transform f7 d1 1 d1
| @ #28 +Transform f4 #100 1b @ #133 +Object 1b 0b 1b 0b 1b @ #1127 +Object 1 2 30 40 1 d32 0 0 1 #405 #404
    ( 0 #81A5 0b 0b 0 0 0b | [36 3] [-36 2] 0 0b 1b @ #122 +Texture [29 7] 1b 0b 1 2 1b )
| @ #23 +Group 'WKT' 'plan' 1b +Ellipsoid
| @ #8 +Group 1b #9 +Object 2 f24 1
| @ #25 +Group 1 1b #127 +Object #2400 [5 [-19 f16] [19 d16]]
| @ #26 +Group [37 1] ( #1122 +Object d4 0 | #1122 +Object d4 3 )
| @ #17 +Group 1b #19 +Object #20 ( f3 | f3 | f3 ) ( #20 ( f3 | f3 | f3 ) )
| @ #31 +Group 0b 20 3 1b
| @ #10 +Geode 1 0f 1f 0f 1f 0f 0f ( f3 )
| @ #11 +Pair [3 f1] 1 f3 [3 1] ( 0f 5f | 5f 9f )
| @ #21 +Node [6 'tiles/'] f1 1 [41 1b] ( @ +Node ) 0 f3 1 ( 0f 5f | 5f 9f ) ( '' | 'far.ive' ) [15 ( f1 | f1 ) ( f1 | f1 )]
| @ #27 +Node f1 1 f3 [45 1] ( '' ) ( @ +Node )
| @ #16 +Pair 0b 1b
| @ #12 +Pair [22 f1] ( f1 | -1f ) [22 f1] 1 0 1 f1 3 0 [22 1 1]
)";

constexpr const char* drawableSample = R"(@ #6 +Node (
@ #1001 #1000 +Object 0b 1b #52 +Object f8 [10 1b 0f 0f 0f 1f 2f 3f] 1b 0b 1b
    ( #10001 #10000 +Object [38 2] 0 0 1 | #10002 +Triangles 0 ( 1 | 1 ) | #10003 +Triangles ( 0s | 1s | 0s )
    | #10004 +Triangles ( 1 | 0 | 1 ) | #10005 +Triangles ( 1b | 1b | 0b ) )
    1b 7b 2 f6 0b
    1b 4b [13 7b] 2 f6 0b
    1b 3b 8b 5 f20 0b
    1b 1b 4b 1 1b 2b 3b 4b 0b
    1b 4b 5b 2 f2 0b
    ( 1b 6b 2 f4 0b | 0b 0b | 1b 15b 2 d4 0b )
    ( 1b 1b 1b 0b 1 -7 0b | 1b 0b 1b 1b 1 7b 0b | 1b 0b 1b 2b 1 7s 0b | 1b 0b 1b 3b 1 7 0b
    | 1b 0b 1b 9b 1 1s -2s 0b | 1b 0b 1b 10b 1 1s 2s 3s 0b | 1b 0b 1b 11b 1 1s 2s 3s 4s 0b
    | 1b 0b 1b 12b 1 1b -2b 0b | 1b 0b 1b 13b 1 1b 2b 3b 0b | 1b 0b 1b 14b 1 1b 2b 3b 4b 0b
    | 1b 0b 1b 16b 1 d3 0b | 1b 0b 1b 17b 1 d4 0b )
| @ #1002 [4 +Drawable] [-4 +Object] f4 1b @ +Sphere
| @ #1002 [4 +Drawable] [-4 +Object] f4 1b @ #2002 +Object f10
| @ #1002 [4 +Drawable] [-4 +Object] f4 1b @ #2004 +Object f9
| @ #1002 [4 +Drawable] [-4 +Object] f4 1b @ #2005 +Object f9
| @ #1002 [4 +Drawable] [-4 +Object] f4 1b @ #2006 +Object f9
| @ #1002 [4 +Drawable] [-4 +Object] f4 1b @ #2007 +Object +Grid 4 f4
| @ +Text 1b 'pier'
| @ +Text 0b [18 ( 65 | 233 )] [-18 ( 65b | 233b )]
| @ #10000002 +Placement 1 f1 0 1b 'quay'
| @ #10000003 +Text 1b 'dock' f1 )
)";

constexpr const char* stateSample = R"(
@ #2 +Object [-12 name] 1b 0 1b @ #5 +Object 1b 10 'DepthSortedBin' ( #B44 3 | #BE2 0 | #DE1 1 ) (
    @ #9 +Object 1 f24 2 | @ #101 +Object #204 f1 4 | @ #102 +Object 1 #303 0 | @ #105 +Object f4 0
    | @ #110 +Object #1201 0b f8 0b f8 0b f8 0b f8 0b f2 0 | @ #128 +Object #404 0 | @ #129 +Object f2 0
    | @ #12A +Object #1D00 0 | @ #12B +Object f7 0 | @ #12D +Object f1 0 | @ #12E +Object ( 3 f4 ) 'END' 0
    | @ #12F +Object 'END' 0 | @ #130 +Object #203 0b f2 0 | @ #131 +Object #202 1 2 #1E01 #1E02 #1E03 3 0
    | @ #133 +Object 0b 1b 1b 0b 0 | @ #134 +Object #800A [40 #8007] 0 | @ #1121 +Object 1b 0b f4 0 0
    | @ #1122 +Object d4 2 0 | @ #1123 +Object #900 0
    | @ #1124 +Object [30 6 1 3] ( 'tangent' 5 ) ( @ #1125 +Object [-12 name] #8B31 'void main() {}' ) 0
    | @ #1127 +Object 1 2 3 4 0 | @ #1128 +Object 5 6 7 8 0 | @ #1129 +Object #1B00 #1B01 0
    | @ #1132 +Object f1 1b #1102 0 | @ #1133 +Object #2601 f7 #8451 0 | @ #1134 +Object 255s 3 0
    | @ #1135 +Object +Stipple 0 )
  ( ( #C60 1 ) | ( #DE1 1 ) ) 0
  [10 ( @ #1126 +Object #8B51 [-12 name] [16 2 5b 6 f6] [-16 f3] 2 | @ #1126 +Object #8B5E [-12 name] [16 1 0b 1] 4 0
      | @ #1126 +Object #8B5B [-12 name] [16 1 5b 9] f9 0 | @ #1126 +Object #8B58 [-12 name] [16 1 0b 3] 1 0 1 0 )]
  0b [6 0b] [39 0b] [10 0b] -1
)";

std::string textureSample() {
    return iveNodeWith(
               "@ #103 +Object 1 #303 #302 0 0 | @ #132 +Object #202 1 2 #1E01 #1E02 #1E03 3 #203 4 5 0 #150A #1E01 6 "
               "0",
               "@ #121 +Texture +Pixels 0 | @ #125 +Object #2101 f4 0 | @ #12C +Object f16 [17 1b] 0 | @ #1131 +Object "
               "#8CA1 0") +
           " | " +
           iveNodeWith(
               "",
               "@ #122 +Texture [29 7] 1b 1b #7 +Object '' [32 1] 2 1 1 #1908 #1908 #1401 4 9 ( 8 ) 1b 'rgbaRGBAmips' 0"
               " | @ #126 +Object #8575 #104 #8576 #8577 #8578 #8577 #8578 #1702 #301 #302 #303 #303 #302 #303 2f 4f "
               "f4 0") +
           " | " + iveNodeWith("@ #123 +Texture +Pixels 0") + " | " + iveNodeWith("", "@ #1130 +Texture +Pixels 0") +
           " | " + iveNodeWith("", "@ #1136 +Texture 2 1 2 1 +Pixels +Pixels 0") + " | " +
           iveNodeWith("",
                       "@ #124 +Texture 2 1 1 +Pixels [29 7 1b] 0b [29 7 1b] 0b [29 7 1b] 1b +Image [29 7 1b] 0b [29 7 "
                       "1b] 0b 0");
}

constexpr const char* simAndEffectSample = R"(
@ #18 #11 +Pair [3 f1] 0 f3 [3 0] ( 0f 5f | 5f 9f ) f1
| @ #22 +Transform d16 f36 [11 3b] #F0 1b
| @ #100007 +Node f3 [24 1b] (
      #100006 1b f9 1b #100002 0.25f 0.5f 0.125f 0.25f 0.5f 0.125f 1b #100001 +Object ( d1 f4 | d1 f4 ) d1 d1 0
    | #100006 0b f9 1b #100003 0.25f 0.5f 0.125f 0b 1 | #100006 1b f9 1b #100004 0.25f 0.5f 0.125f 0b 1
    | #100006 1b f9 1b #100005 0f 1f 0f f2 0b 1 | #100006 1b f9 1b #10000A 1f 0f 0f f4 0b 1 )
| @ #100008 +Pair 0b 1 ( 1b 0b | 0b 1b )
| @ #100009 +Group @ +Node #F f1
| @ #2 #1 [12 name] 2b [31 1b #10000B #10000B ( 'lanes' 1 2 | 'width' 2 d1 | 'road' 3 1b 'A1' )]
    [-12 name] 1b 0 0b 0b [6 0b] [39 0b] [10 0b] -1
| @ #1000001 +Group ( 1f | 3f )
| @ #1000003 +Effect [29 7] 1b 0b 1
| @ #1000004 +Effect 1 2 3 #122 +Texture +Pixels #122 +Texture +Pixels
| @ #1000005 +Effect f5 1
| @ #1000006 +Effect f5
)";

constexpr const char* terrainAndVolumeSample = R"(
@ #20000E #23 +Group '' '' 0b f2 2 1b #200009
| @ #200001 +Group [44 3] [26 2 1 3] +Locator
    [23 @] [-23 1b] #200005 #200003 +Object +Locator [34 #2600 #2601] [23 [-34 1]] 0 5 [27 1b #20000B f2]
        1b [35 +Grid 4 0b 1 10f 265f 0b 1b 128b 255b] [-35 @ #2007 +Object +Grid 4 f4]
    ( +NoLocator
    | [23 @] [-23 1b] #200004 #200003 +Object +NoLocator [34 #2601 #2601] [23 [-34 1]] 0 5 [27 1b #20000C f1] 1b 1b +Image
    | [23 @] [-23 1b] #20000D #200006 +Layer
        ( 1b 1b #200005 +Layer 1b [35 +Grid 4 1b f1] [-35 @ #2007 +Object +Grid 4 f4]
        | 1b 1b #200005 +Layer 1b [35 +Grid 4 0b 2 10f 20f 0s 1s 300s 65535s] [-35 @ #2007 +Object +Grid 4 f4]
        | 1b 1b #200005 +Layer 1b [35 +Grid 4 0b 4 f4] [-35 @ #2007 +Object +Grid 4 f4] | 0b 'set:winter:snow.tif' ) 1 )
    1b #200009
| @ #30000A +Group
| @ #300001 +Group @ #300002 +Object d16
    @ #300005 #300003 +Object -1 -1 ( 1b @ #300004 #300003 +Object @ #300002 +Object d16
        @ #300015 #300011 +Object ( @ #300013 +Scalar | @ #300014 +Scalar | @ #300019 +Scalar | @ #30001A +Scalar
            | @ #300017 | @ #300018 | @ #300016 +Object 1 1024 ( 0f f4 | 1f f4 ) ) 2
        1b 1b +Image | 1b @ #300004 #300003 +Object -1 -1 0b 'voxels.dds' )
    1b #30001C
)";

}  // namespace

const std::vector<IveSample>& iveSamples() {
    const auto group = [](const std::string& children) { return "@ #3 +Node ( " + children + " )"; };
    static const std::vector<IveSample> samples = {{"nodes", group(nodeSample)},
                                                   {"drawables", drawableSample},
                                                   {"state", stateSample},
                                                   {"textures", group(textureSample())},
                                                   {"sim", group(simAndEffectSample)},
                                                   {"terrain", group(terrainAndVolumeSample)}};
    return samples;
}

}  // namespace osgserial::test
