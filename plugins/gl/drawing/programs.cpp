#include "drawing/programs.h"

#include <osgserial/core/text.h>
#include <osgserial/scene/lighting.h>

#include <algorithm>

namespace osgserial::gl {
namespace {

/// The names in the shader's lines of the form `#pragma NAME (A, B)`.
std::vector<std::string_view> pragmaArguments(const Shader& shader, std::string_view pragma) {
    std::vector<std::string_view> names;
    for (const std::string& line : shader.sourceLines) {
        if (!withoutLeadingSpace(line).starts_with('#')) continue;
        const std::vector<std::string_view> words = split(line, "# \t\r(),");
        if (words.size() > 2 && words[0] == "pragma" && words[1] == pragma)
            names.insert(names.end(), words.begin() + 2, words.end());
    }
    return names;
}

const StateSet::DefineEntry* findDefine(const State& state, std::string_view name) {
    const StateSet::DefineEntry* define = valueIn(state.defines, name);
    return define != nullptr && (define->flags & StateFlags::on) != 0 ? define : nullptr;
}

/// The defines that tell a shader what GLSL cannot see. OSGSERIAL_LIGHTS has a bit for each light that is on, and
/// OSGSERIAL_FOG is 0 for linear fog, 1 for exponential and 2 for its square. Neither is set while its mode is off.
std::optional<unsigned> modeDefine(const State& state, std::string_view name) {
    const auto isOn = [&](std::uint32_t mode) { return state.isOn(GlEnum{mode}); };
    if (name == "OSGSERIAL_LIGHTS" && isOn(GL_LIGHTING)) {
        unsigned lights = 0;
        for (unsigned number = 0; number < 8; ++number) lights |= isOn(GL_LIGHT0 + number) ? 1U << number : 0;
        return lights;
    }
    if (name != "OSGSERIAL_FOG" || !isOn(GL_FOG)) return std::nullopt;
    const auto* fog = state.attribute<Fog>();
    if (fog == nullptr) return 1;
    return fog->mode == Fog::Mode::Linear ? 0 : fog->mode == Fog::Mode::ExponentialSquared ? 2 : 1;
}

/// Empty if the shader needs a define that is not set, and so is left out.
std::optional<std::string> definesFor(const Shader& shader, const State& state) {
    for (const std::string_view name : pragmaArguments(shader, "requires")) {
        if (findDefine(state, name) == nullptr) return std::nullopt;
    }
    std::string lines;
    for (const std::string_view name : pragmaArguments(shader, "import_defines")) {
        if (const std::optional<unsigned> value = modeDefine(state, name))
            lines += "#define " + std::string(name) + " " + std::to_string(*value) + '\n';
        const StateSet::DefineEntry* define = findDefine(state, name);
        if (define == nullptr) continue;
        lines +=
            "#define " + define->name + (define->replacement.starts_with('(') ? "" : " ") + define->replacement + '\n';
    }
    return lines;
}

/// The defines go after the #version line, which must stay the first.
std::string withDefines(std::string source, const std::string& defines) {
    const std::size_t version = source.find("#version");
    return source.insert(version == std::string::npos ? 0 : source.find('\n', version) + 1, defines);
}

std::string firstErrorOf(GLuint object, decltype(glGetShaderInfoLog) getLog) {
    std::array<char, 4096> log{};
    getLog(object, log.size(), nullptr, log.data());
    const std::vector<std::string_view> lines = split(log.data(), "\n");
    const auto error =
        std::ranges::find_if(lines, [](std::string_view line) { return line.find("error") != line.npos; });
    return std::string(error != lines.end() ? *error : lines.empty() ? "the driver gives no reason" : lines.front());
}

}  // namespace

Programs::~Programs() {
    for (const auto& [key, program] : linked_) glDeleteProgram(program.name);
    for (const auto& [program, name] : assembled_) glDeleteProgramsARB(1, &name);
}

void Programs::forget(const Object& object) {
    if (const auto known = assembled_.extract(dynamic_cast<const AssemblyProgram*>(&object)))
        glDeleteProgramsARB(1, &known.mapped());
    const auto* program = dynamic_cast<const Program*>(&object);
    if (program == nullptr) return;
    forgetStates();
    for (auto each = linked_.lower_bound({program, ""}); each != linked_.end() && each->first.first == program;) {
        glDeleteProgram(each->second.name);
        each = linked_.erase(each);
    }
}

bool Programs::followTime() const {
    const auto isClock = [](const ActiveUniform& uniform) {
        return uniform.builtIn != nullptr && uniform.name.find("Matrix") == std::string::npos;
    };
    return std::ranges::any_of(linked_,
                               [&](const auto& each) { return std::ranges::any_of(each.second.uniforms, isClock); });
}

const LinkedProgram& Programs::programFor(const State& state) {
    if (state.program == nullptr) return fixedFunction_;
    const LinkedProgram*& found = byState_[&state];
    if (found == nullptr) found = &variantOf(*state.program, state, nullptr);
    return *found;
}

const LinkedProgram& Programs::programFor(const State& state, const Shader& fragments) {
    return variantOf(programFor(state).name != 0 ? *state.program : noShaders_, state, &fragments);
}

const LinkedProgram& Programs::variantOf(const Program& program, const State& state, const Shader* fragments) {
    std::string variant = fragments != nullptr ? std::to_string(std::bit_cast<std::uintptr_t>(fragments)) : "";
    for (const Ref<Shader>& shader : program.shaders) {
        if (shader) variant += definesFor(*shader, state).value_or("left out") + ';';
    }
    const auto [known, isNew] = linked_.try_emplace({&program, variant});
    if (isNew) known->second = link(program, state, fragments);
    return known->second;
}

bool Programs::attach(const Shader& shader, const State& state, GLuint program, const std::string& label) {
    const std::string source = withDefines(sourceOf(shader), definesFor(shader, state).value_or(""));
    const GLuint name = glCreateShader(glEnum(shader.type));
    if (name == 0) {
        problems_.report(label + " is left out: OpenGL does not know the type of a shader");
        return false;
    }
    const char* text = source.c_str();
    glShaderSource(name, 1, &text, nullptr);
    glCompileShader(name);
    GLint isCompiled = GL_FALSE;
    glGetShaderiv(name, GL_COMPILE_STATUS, &isCompiled);
    if (isCompiled == GL_FALSE)
        problems_.report(label + " is left out: a shader does not compile: " + firstErrorOf(name, glGetShaderInfoLog));
    glAttachShader(program, name);
    glDeleteShader(name);
    return isCompiled != GL_FALSE;
}

LinkedProgram Programs::link(const Program& program, const State& state, const Shader* fragments) {
    std::vector<const Shader*> shaders;
    for (const Ref<Shader>& shader : program.shaders) {
        if (shader && definesFor(*shader, state)) shaders.push_back(shader.get());
    }
    if (fragments != nullptr) {
        std::erase_if(shaders, [](const Shader* shader) { return shader->type == Shader::Type::Fragment; });
        shaders.push_back(fragments);
    }
    if (shaders.empty()) return {};

    const std::string label =
        (fragments != nullptr ? fragments->name + " on " : "") +
        (program.name.empty() ? "a shader program" : "the shader program " + inQuotes(program.name));
    const GLuint name = glCreateProgram();
    GLint isLinked = GL_FALSE;
    if (std::ranges::all_of(shaders, [&](const Shader* shader) { return attach(*shader, state, name, label); })) {
        glBindAttribLocation(name, 0, "osg_Vertex");
        for (const auto& [variable, index] : program.attributeBindings)
            glBindAttribLocation(name, index, variable.c_str());
        for (const auto& [variable, index] : program.fragmentDataBindings)
            glBindFragDataLocation(name, index, variable.c_str());
        glLinkProgram(name);
        glGetProgramiv(name, GL_LINK_STATUS, &isLinked);
        if (isLinked == GL_FALSE)
            problems_.report(label + " is left out: it does not link: " + firstErrorOf(name, glGetProgramInfoLog));
    }
    if (isLinked == GL_FALSE) {
        glDeleteProgram(name);
        return {};
    }
    for (const auto& [block, index] : program.uniformBlockBindings) {
        if (hasVersion(31)) glUniformBlockBinding(name, glGetUniformBlockIndex(name, block.c_str()), index);
    }
    return {name, activeUniformsOf(name)};
}

GLuint Programs::assemblyFor(const AssemblyProgram& program, GLenum target) {
    const auto [known, isNew] = assembled_.try_emplace(&program);
    if (!isNew) return known->second;
    glGenProgramsARB(1, &known->second);
    glBindProgramARB(target, known->second);
    takeErrors();
    glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, glInt(program.source.size()), program.source.data());
    if (takeErrors()) problems_.report(program, "does not compile");
    for (const auto& [index, value] : program.localParameters)
        glProgramLocalParameter4dvARB(target, index, numbersOf(value).data());
    return known->second;
}

}  // namespace osgserial::gl
