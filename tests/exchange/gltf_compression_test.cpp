#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation_path.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "exchange/exchange_support.h"

namespace osgserial::test {
namespace {

MeshCompression eitherCompression() { return GENERATE(MeshCompression::Meshopt, MeshCompression::Draco); }

/// `side` by `side` vertices at `place(u, v)`, both from 0 to 1. An attribute numbers them, since compression reorders.
Ref<Geometry> sheetOf(std::uint32_t side, const std::function<Vec3d(double, double)>& place) {
    const auto positions = make<Vec3Array>(std::vector<Vec3f>());
    const auto numbers = make<FloatArray>(std::vector<float>());
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const std::uint32_t column = i % side;
        const std::uint32_t row = i / side;
        positions->elements.push_back(inFloats(place(column / (side - 1.0), row / (side - 1.0))));
        numbers->elements.push_back(static_cast<float>(i));
        if (column > 0 && row > 0) indices.insert(indices.end(), {i - side - 1, i - side, i, i - side - 1, i, i - 1});
    }
    numbers->name = "number";
    auto sheet = make<Geometry>();
    sheet->vertexArray = positions;
    sheet->vertexAttribArrays = {nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, numbers};
    sheet->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, indices)};
    return sheet;
}

Vec3d onHills(double x, double y) { return {x, y, std::sin(x) + std::cos(1.3 * y)}; }

std::size_t numberOf(const Geometry& geometry, std::size_t vertex) {
    return static_cast<std::size_t>(as<FloatArray>(geometry.vertexAttribArrays.back())->elements.at(vertex));
}

/// For each instance of a sheet, its vertices in the world by their numbers.
void addSheets(const Node& node, const Matrix& above, std::vector<Points>& sheets) {
    const Matrix world = localMatrixOf(node) * above;
    for (const Ref<Node>& child : childrenOf(node)) addSheets(*child, world, sheets);
    const auto* geometry = dynamic_cast<const Geometry*>(&node);
    if (geometry == nullptr) return;
    const std::vector<Vec3f>& positions = as<Vec3Array>(geometry->vertexArray)->elements;
    Points& points = sheets.emplace_back();
    for (std::size_t i = 0; i < positions.size(); ++i) {
        points.resize(std::max(points.size(), numberOf(*geometry, i) + 1));
        points[numberOf(*geometry, i)] = transformPoint(inDoubles(positions[i]), world);
    }
}

/// The sheets after a trip through a compressed file, which must not have moved a vertex by more than `error`.
std::vector<Points> compressedSheets(const Ref<Node>& scene, const WriteOptions& options, double error) {
    std::vector<Points> before;
    std::vector<Points> after;
    addSheets(*scene, {}, before);
    addSheets(*as<Node>(roundTrip(Ref<Object>(scene), "glb", options)), {}, after);
    REQUIRE(after.size() == before.size());
    for (std::size_t i = 0; i < before.size(); ++i) CHECK(areNear(before[i], after[i], error));
    CHECK_FALSE(areNear(before[0], after[0], error / 16));
    return after;
}

/// Between the last column of one sheet and the first of another.
double widestGap(const Points& left, const Points& right, std::size_t side) {
    double widest = 0;
    for (std::size_t row = 0; row < side; ++row)
        widest = std::max(widest, lengthOf(left.at(row * side + side - 1) - right.at(row * side)));
    return widest;
}

Points sortedCorners(const Ref<Object>& root) {
    Points corners = cornersIn(root);
    std::ranges::sort(corners, {}, [](const Vec3d& each) { return dot(each, Vec3d{1, 10, 100}); });
    return corners;
}

}  // namespace

TEST_CASE("compression keeps the precision and makes the file smaller") {
    const WriteOptions options{.meshCompression = eitherCompression(), .meshPrecision = GENERATE(0.0007, 0.03)};
    const auto sheet = sheetOf(GENERATE(12U, 32U), [](double u, double v) { return onHills(20 * u - 7, 20 * v); });
    compressedSheets(sheet, options, *options.meshPrecision);
    CHECK(cornersIn(roundTrip(Ref<Object>(sheet), "gltf", options)).size() == cornersIn(sheet).size());
    CHECK(save(documentOf(sheet), "glb", options).size() < save(documentOf(sheet), "glb").size());
}

TEST_CASE("the default precision is a millimetre and less for a small model") {
    const auto [size, error] = GENERATE(table<double, double>({{3000, 1e-3}, {20, 1e-3}, {0.05, 1e-5}}));
    const auto sheet = sheetOf(8, [size = size](double u, double v) { return Vec3d{u, v, u * v / 3} * size; });
    const WriteOptions options{.meshCompression = eitherCompression()};
    compressedSheets(sheet, options, error);
    compressedSheets(placed(Matrix::translation({100, 0, 0}), sheet), options, error);
}

TEST_CASE("tiles that are compressed one by one still meet") {
    const WriteOptions options{.meshCompression = eitherCompression(),
                               .meshPrecision = GENERATE(std::optional<double>(), std::optional(0.0009))};
    constexpr double edge = 100.3;
    // The small one counts from a corner of its own, and the large one becomes whole numbers.
    const Vec3d corner{static_cast<float>(edge), 0, 0};
    const auto large = sheetOf(32, [](double u, double v) { return onHills(edge - 40 * (1 - u), 0.7 * v); });
    const auto small = sheetOf(32, [&](double u, double v) {
        return onHills(edge + 0.2 * u, 0.7 * v) - Vec3d{edge, 0, 0};
    });
    const Points left = compressedSheets(large, options, 0.001).at(0);
    const Points right = compressedSheets(placed(Matrix::translation(corner), small), options, 0.001).at(0);
    CHECK(widestGap(left, right, 32) == 0);
}

TEST_CASE("noise in a transform does not part tiles whose edge lies midway on the grid") {
    const auto sheet = sheetOf(2, [](double u, double v) { return Vec3d{10 * u + 1.0 / 2048, 10 * v, 0}; });
    const auto compressedAt = [&, compression = eitherCompression()](double x) {
        return compressedSheets(placed(Matrix::translation({x, 0, 0}), sheet), {.meshCompression = compression}, 0.001);
    };
    CHECK(widestGap(compressedAt(-1e-12).at(0), compressedAt(10 + 1e-12).at(0), 2) == 0);
}

TEST_CASE("compressed tiles still meet under turned and scaled nodes") {
    const auto tileUnder = [](const Matrix& matrix, double start) {
        const auto tile = placed(matrix, sheetOf(32, [&](double u, double v) {
                                     return transformPoint(onHills(start + 10 * u, 10 * v), inverseOf(matrix).value());
                                 }));
        tile->name = "tile";
        return tile;
    };
    const Matrix turned = rotationMatrix({0.1, 0.2, 0.3, 0.9}) * Matrix::translation({100.123, -57.77, 3.001});
    const auto scene = groupOf({tileUnder(turned, 0), tileUnder(scalingMatrix({-3, 2, 0.7}) * turned, 10)});
    const std::vector<Points> tiles = compressedSheets(scene, {.meshCompression = eitherCompression()}, 0.001);
    CHECK(widestGap(tiles[0], tiles[1], 32) < 1e-9);
}

TEST_CASE("instances of a compressed mesh still meet each other and their neighbours") {
    constexpr double width = 2.3337F;
    const auto slabAt = [](double start) {
        return sheetOf(8, [start](double u, double v) { return Vec3d{start + width * u, 3.1 * v, v * v}; });
    };
    const auto slab = slabAt(0);
    const auto scene =
        groupOf({placed({}, slabAt(-width)), placed({}, slab), placed(Matrix::translation({width, 0, 0}), slab)});
    const WriteOptions options{.meshCompression = eitherCompression()};
    const std::vector<Points> slabs = compressedSheets(scene, options, 0.001);
    CHECK(widestGap(slabs[0], slabs[1], 8) < 1e-6);
    CHECK(widestGap(slabs[1], slabs[2], 8) < 1e-6);
    CHECK(nodesIn<Geometry>(roundTrip(Ref<Object>(scene), "glb", options)).size() == 2);
}

TEST_CASE("a mesh that an animation enlarges is compressed for its largest size") {
    const auto sheet = sheetOf(8, [](double u, double v) { return onHills(6 * u, 6 * v); });
    const auto callback = make<AnimationPathCallback>();
    callback->animationPath = make<AnimationPath>();
    callback->animationPath->controlPoints = {{0, {}, {}, {1, 1, 1}}, {1, {}, {}, {64, 64, 64}}};
    const auto scene = placed({}, sheet);
    scene->updateCallback = callback;
    compressedSheets(scene, {.meshCompression = eitherCompression()}, 0.001 / 64);
}

TEST_CASE("a mesh that turns below an uneven scale keeps the precision") {
    const auto callback = make<AnimationPathCallback>();
    callback->animationPath = make<AnimationPath>();
    callback->animationPath->controlPoints = {{0, {}, {}, {1, 1, 1}}, {2, {}, {0, 0, 1, 0}, {1, 1, 1}}};
    const auto wheel = placed({}, sheetOf(8, [](double u, double v) { return onHills(6 * u, 6 * v); }));
    wheel->updateCallback = callback;
    const Ref<Object> scene = placed(scalingMatrix({20, 1, 1}), wheel);
    const Points exact = cornersAt(scene, 1);
    const WriteOptions options{.meshCompression = eitherCompression(), .meshPrecision = 0.001};
    for (const Vec3d& corner : cornersAt(roundTrip(scene, "glb", options), 1))
        CHECK(std::ranges::any_of(exact, [&](const Vec3d& each) { return lengthOf(each - corner) <= 0.001; }));
}

TEST_CASE("compression keeps normals and colours and texture coordinates close") {
    const auto sheet = sheetOf(6, [](double u, double v) { return onHills(9 * u, 9 * v); });
    std::vector<Vec3f> normals;
    std::vector<Vec4f> colors;
    std::vector<Vec2f> texCoords;
    for (int i = 0; i < 36; ++i) {
        const float share = static_cast<float>(i) / 35;
        normals.push_back(normalized(Vec3f{share - 0.5F, 0.3F, 1}));
        colors.push_back({share, share / 10, 1 - share, 1});
        texCoords.push_back({3 * share - 1, share});
    }
    const auto image = samplePixels();
    image->width = 4096;
    image->data.resize(std::size_t{4096} * 2 * 3);
    sheet->stateSet = texturedTriangle(image)->stateSet;
    sheet->normalArray = make<Vec3Array>(normals);
    sheet->colorArray = make<Vec4Array>(colors);
    sheet->texCoordArrays = {make<Vec2Array>(texCoords)};
    const Matrix turn = rotationMatrix({0, 0, 0.6, 0.8});

    const Ref<Object> copy =
        roundTrip(Ref<Object>(placed(turn, sheet)), "glb", {.keepsAxes = true, .meshCompression = eitherCompression()});
    const Geometry& read = *nodesIn<Geometry>(copy).at(0);
    for (std::size_t i = 0; i < 36; ++i) {
        const std::size_t own = numberOf(read, i);
        // The vertices have been turned onto the world's grid.
        const Vec3d normal = transformDirection(inDoubles(normals[own]), turn);
        CHECK(lengthOf(inDoubles(as<Vec3Array>(read.normalArray)->elements.at(i)) - normal) < 0.02);
        const Vec4f color = as<Vec4Array>(read.colorArray)->elements.at(i) - colors[own];
        CHECK(std::max({std::abs(color.x), std::abs(color.y), std::abs(color.z)}) < 1.0F / 255);
        const Vec2f shift = as<Vec2Array>(read.texCoordArrays.at(0))->elements.at(i) - texCoords[own];
        CHECK(std::max(std::abs(shift.x), std::abs(shift.y)) * 4096 <= 0.25F);
    }
}

TEST_CASE("skins and morphs come through compression") {
    const Ref<Object> arm = parse(modelFile("arm.gltf")).root;
    const Ref<Object> copy = roundTrip(arm, "glb", {.strict = true, .meshCompression = eitherCompression()});
    CHECK(areNear(sortedCorners(copy), sortedCorners(arm), 0.001));
    const animation::RigGeometry& rig = *nodesIn<animation::RigGeometry>(copy).at(0);
    CHECK(rig.influences.size() == 2);
    CHECK(as<animation::MorphGeometry>(rig.sourceGeometry)->targets.size() == 1);
}

TEST_CASE("morph targets that act together keep the precision") {
    const auto bentBy = [](double height) {
        return sheetOf(8, [=](double u, double v) { return onHills(6 * u, 6 * v) + Vec3d{u, v, u * v} * height; });
    };
    const auto morph = make<animation::MorphGeometry>();
    static_cast<Geometry&>(*morph) = *bentBy(0);
    morph->sourceVertices = as<Vec3Array>(morph->vertexArray);
    for (int i = 1; i <= 8; ++i) morph->targets.push_back({bentBy(0.013 * i), 1});
    const Ref<Object> scene = groupOf({morph});
    const WriteOptions options{.meshCompression = eitherCompression(), .meshPrecision = 0.001};
    CHECK(areNear(sortedCorners(roundTrip(scene, "glb", options)), sortedCorners(roundTrip(scene, "glb")), 0.001));
}

TEST_CASE("points and lines come through compression") {
    const auto mode = GENERATE(PrimitiveSet::Mode::Points, PrimitiveSet::Mode::Lines);
    const auto sheet = sheetOf(8, [](double u, double v) { return onHills(9 * u, 9 * v); });
    sheet->primitiveSets = figureOf(mode, std::vector<Vec3f>(64))->primitiveSets;
    const WriteOptions options{.meshCompression = eitherCompression()};
    compressedSheets(sheet, options, 0.001);
    const Ref<Object> copy = roundTrip(Ref<Object>(sheet), "glb", options);
    const Geometry& read = *nodesIn<Geometry>(copy).at(0);
    const PrimitiveRun run = *runsOf(read).begin();
    REQUIRE(run.mode == mode);
    REQUIRE(run.count == 64);
    const auto numberAt = [&](std::uint64_t i) { return numberOf(read, static_cast<std::size_t>(run.vertex(i))); };
    for (std::uint64_t i = 0; i < run.lineCount(); ++i) CHECK(numberAt(2 * i) + 1 == numberAt(2 * i + 1));
}

TEST_CASE("compression joins small meshes but for those that are named or blended") {
    const auto partAt = [](float x, const std::string& name = {}) {
        const auto part = figureOf(PrimitiveSet::Mode::Triangles, {{x, 0, 0}, {x + 1, 0, 0}, {x, 0, 1}});
        part->name = name;
        return part;
    };
    const auto glass = groupOf({partAt(6), partAt(8)});
    glass->stateSet = make<StateSet>();
    glass->stateSet->modes = {{GlEnum::Blend}};
    for (Geometry* each : nodesIn<Geometry>(glass))
        each->colorArray = make<Vec4Array>(std::vector<Vec4f>{{1, 1, 1, 0.5F}}, Array::Binding::Overall);
    const auto callback = make<AnimationPathCallback>();
    callback->animationPath = make<AnimationPath>();
    callback->animationPath->controlPoints = {{0, {}, {}, {1, 1, 1}}, {1, {0, 4, 0}, {}, {1, 1, 1}}};
    const auto mover = placed({}, groupOf({partAt(10), partAt(12)}));
    mover->updateCallback = callback;
    const auto scene =
        groupOf({groupOf({partAt(0)}), groupOf({partAt(2)}), groupOf({partAt(4, "door")}), glass, mover});

    const Ref<Object> copy = roundTrip(Ref<Object>(scene), "glb", {.meshCompression = eitherCompression()});
    CHECK(areNear(sortedCorners(copy), sortedCorners(scene), 0.001));
    const std::vector<Geometry*> meshes = nodesIn<Geometry>(copy);
    CHECK(meshes.size() == 5);
    CHECK(std::ranges::count(meshes, "door", &Geometry::name) == 1);
    for (const Vec3d& corner : cornersAt(copy, 0.5)) CHECK(std::abs(corner.y - (corner.x > 9.5 ? 2 : 0)) < 0.001);
}

TEST_CASE("a mesh that is smaller than the precision still makes a file") {
    const WriteOptions options{.meshCompression = eitherCompression(), .meshPrecision = 100};
    CHECK(cornersIn(roundTrip(Ref<Object>(triangleMesh()), "glb", options)) == Points(3));
}

// Both are a sheet with z = xy / 4, from gltfpack with all three filters and from draco_transcoder.
TEST_CASE("glTF that other programs have compressed is read") {
    const std::string file = modelFile(GENERATE("sheet-meshopt.glb", "sheet-draco.glb"));
    const Ref<Object> scene = parse(file, {.keepsAxes = true}).root;
    const Points corners = cornersIn(scene);
    CHECK(corners.size() == 54);
    for (const Vec3d& each : corners) CHECK(std::abs(each.z - std::round(each.x) * std::round(each.y) / 4) < 0.002);
    const Geometry& sheet = *nodesIn<Geometry>(scene).at(0);
    for (std::size_t i = 0; i < 16; ++i) {
        const Vec3f place = as<Vec3Array>(sheet.vertexArray)->elements.at(i);
        const Vec3f normal = normalized(Vec3f{-place.y / 4, -place.x / 4, 1});
        CHECK(lengthOf(as<Vec3Array>(sheet.normalArray)->elements.at(i) - normal) < 0.03F);
        CHECK(std::abs(as<Vec2Array>(sheet.texCoordArrays.at(0))->elements.at(i).x - place.x / 3) < 0.002F);
    }
}

TEST_CASE("compressed glTF obeys the limits") {
    const auto sheet = sheetOf(32, [](double u, double v) { return Vec3d{31 * u, 31 * v, 0}; });
    const std::string file = save(documentOf(sheet), "glb", {.meshCompression = eitherCompression()});
    const Error error = errorOf([&] { parse(file, {.limits = {.maxInflatedBytes = 6000}}); });
    CHECK(error.code() == ErrorCode::LimitExceeded);
    CHECK(contains(error.what(), "\"inflated\""));
}

TEST_CASE("damaged compressed data is an error that names its entry") {
    const MeshCompression compression = eitherCompression();
    nlohmann::json file =
        nlohmann::json::parse(save(documentOf(triangleMesh()), "gltf", {.meshCompression = compression}));
    const auto failure = [&] { return std::string(errorOf([&] { parse(file.dump()); }).what()); };
    if (compression == MeshCompression::Draco) {
        file["bufferViews"][0]["byteLength"] = 20;
        CHECK(contains(failure(), "meshes[0]: its Draco data is damaged"));
        return;
    }
    nlohmann::json& view = file["bufferViews"][0]["extensions"]["EXT_meshopt_compression"];
    view["byteLength"] = 20;
    CHECK(contains(failure(), "bufferViews[0]: its meshopt data is damaged"));
    view["filter"] = "QUATERNION";
    CHECK(contains(failure(), "bufferViews[0]: meshopt has no mode"));
    view["count"] = 4'000'000'000;
    CHECK(contains(failure(), "\"inflated\""));
}

TEST_CASE("compressed data with any byte changed is read or refused") {
    const std::string file = modelFile(GENERATE("sheet-meshopt.glb", "sheet-draco.glb"));
    std::size_t refused = 0;
    for (std::size_t i = file.find("BIN") + 4; i < file.size(); ++i) {
        std::string damaged = file;
        damaged[i] = static_cast<char>(~damaged[i]);
        try {
            parse(damaged);
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 20);
}

TEST_CASE("the options for the web are errors where they cannot apply", "[command]") {
    const TemporaryFolder folder;
    folder.write("a.osgt", save(documentOf(triangleMesh()), "osgt"));
    const auto refusal = [&](const std::string& rest) { return failureOf(folder, "osgserial convert a.osgt " + rest); };
    CHECK(contains(refusal("b.obj --compress-meshes draco"), "is for glb and gltf"));
    CHECK(contains(refusal("b.osgb --compress-meshes meshopt"), "is for glb and gltf"));
    CHECK(contains(refusal("b.osgb --texture-format webp"), "--texture-format is for models"));
    CHECK(contains(refusal("b.glb --precision 0.01"), "needs --compress-meshes"));
    CHECK(contains(refusal("b.glb --compress-meshes draco --precision 1mm"), "give metres above 0"));
    CHECK(contains(failureOf(folder, "osgserial convert . out --compress-meshes draco"), "is for glb and gltf"));
    CHECK(folder.files() == std::vector<std::string>{"a.osgt"});
    warningsOf(folder, "osgserial convert a.osgt b.glb --compress-meshes draco --precision 0.01");
    CHECK(contains(folder.read("b.glb"), "KHR_draco_mesh_compression"));
}

}  // namespace osgserial::test
