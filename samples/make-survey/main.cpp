// Generates a survey. `make-survey samples/survey` makes the sample, and settings after the folder change it.

#include <exception>
#include <iostream>
#include <sstream>

#include "generator.h"

namespace {

template <class... Numbers>
bool readNumbers(const std::string& text, Numbers&... numbers) {
    std::istringstream in(text + ',');
    char comma = 0;
    return (... && (in >> numbers >> comma && comma == ',')) && in.peek() == std::istringstream::traits_type::eof();
}

bool change(samples::SurveyRecipe& recipe, const std::string& name, const std::string& value) {
    if (name == "--srs") recipe.system = value;
    if (name == "--origin") return readNumbers(value, recipe.origin.x, recipe.origin.y, recipe.origin.z);
    if (name == "--offset") return readNumbers(value, recipe.offset.x, recipe.offset.y);
    if (name == "--tiles")
        return readNumbers(value, recipe.columns, recipe.rows) && recipe.columns > 0 && recipe.rows > 0;
    if (name == "--width") return readNumbers(value, recipe.tileWidth) && recipe.tileWidth > 0;
    if (name == "--levels") return readNumbers(value, recipe.levels) && recipe.levels > 0;
    if (name == "--cells") return readNumbers(value, recipe.cells) && recipe.cells > 0 && recipe.cells < 256;
    if (name == "--texels") return readNumbers(value, recipe.texels) && recipe.texels > 0;
    if (name == "--compress") recipe.writing.compressor = value;
    return name == "--srs" || name == "--compress";
}

}  // namespace

int main(int argc, char** argv) {
    try {
        samples::SurveyRecipe recipe{
            .system = "EPSG:32632", .origin = {540000, 5360000, 720}, .columns = 3, .rows = 2, .texels = 64};
        recipe.writing.compressor = "zlib";
        bool isUnderstood = argc % 2 == 0 && argv[1][0] != '-';
        for (int i = 2; isUnderstood && i < argc; i += 2) isUnderstood = change(recipe, argv[i], argv[i + 1]);
        if (!isUnderstood) {
            std::cerr
                << "usage: make-survey FOLDER [--srs TEXT] [--origin E,N,H] [--offset X,Y] [--tiles COLUMNS,ROWS]\n"
                   "    [--width LENGTH] [--levels N] [--cells N] [--texels N] [--compress zlib|none]\n";
            return 2;
        }
        samples::generateSurvey(argv[1], recipe);
    } catch (const std::exception& error) {
        std::cerr << "make-survey: " << error.what() << '\n';
        return 2;
    }
}
