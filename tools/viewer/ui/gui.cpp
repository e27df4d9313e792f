#include "viewer/ui/gui.h"

#include <GLFW/glfw3.h>
#include <epoxy/gl.h>
#include <imgui.h>

#include <algorithm>
#include <cstdint>

#include "viewer/ui/theme.h"

namespace osgserial::viewer {
namespace {

/// The keys that text fields need.
constexpr std::pair<ImGuiKey, int> editingKeys[] = {
    {ImGuiKey_Tab, GLFW_KEY_TAB},       {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
    {ImGuiKey_Home, GLFW_KEY_HOME},     {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
    {ImGuiKey_End, GLFW_KEY_END},       {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
    {ImGuiKey_Delete, GLFW_KEY_DELETE}, {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
    {ImGuiKey_Enter, GLFW_KEY_ENTER},   {ImGuiKey_Enter, GLFW_KEY_KP_ENTER},
    {ImGuiKey_A, GLFW_KEY_A},           {ImGuiKey_C, GLFW_KEY_C},
    {ImGuiKey_V, GLFW_KEY_V},           {ImGuiKey_X, GLFW_KEY_X},
    {ImGuiKey_Y, GLFW_KEY_Y},           {ImGuiKey_Z, GLFW_KEY_Z},
};

// Since version 1.89, Dear ImGui takes keys as events.
#if IMGUI_VERSION_NUM >= 18900
void setGuiKey(ImGuiIO& io, ImGuiKey key, bool isDown) { io.AddKeyEvent(key, isDown); }

void setGuiModifiers(ImGuiIO& io, int modifiers) {
    io.AddKeyEvent(ImGuiMod_Ctrl, (modifiers & GLFW_MOD_CONTROL) != 0);
    io.AddKeyEvent(ImGuiMod_Shift, (modifiers & GLFW_MOD_SHIFT) != 0);
}
#else
void setGuiKey(ImGuiIO& io, ImGuiKey key, bool isDown) {
    io.KeyMap[key] = key;
    io.KeysDown[key] = isDown;
}

void setGuiModifiers(ImGuiIO& io, int modifiers) {
    io.KeyCtrl = (modifiers & GLFW_MOD_CONTROL) != 0;
    io.KeyShift = (modifiers & GLFW_MOD_SHIFT) != 0;
}
#endif

void drawCommands(const ImDrawList& list, const ImDrawData& frame) {
    const ImVec2 scale = frame.FramebufferScale;
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4 clip = command.ClipRect;
        if (clip.z <= clip.x || clip.w <= clip.y) continue;
        glScissor(static_cast<int>(clip.x * scale.x), static_cast<int>((frame.DisplaySize.y - clip.w) * scale.y),
                  static_cast<int>((clip.z - clip.x) * scale.x), static_cast<int>((clip.w - clip.y) * scale.y));
        const ImDrawVert& first = list.VtxBuffer.Data[command.VtxOffset];
        glVertexPointer(2, GL_FLOAT, sizeof first, &first.pos);
        glTexCoordPointer(2, GL_FLOAT, sizeof first, &first.uv);
        glColorPointer(4, GL_UNSIGNED_BYTE, sizeof first, &first.col);
        glDrawElements(GL_TRIANGLES, static_cast<int>(command.ElemCount),
                       sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                       list.IdxBuffer.Data + command.IdxOffset);
    }
}

}  // namespace

Gui::Gui(const Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = &fonts_;
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigInputTextCursorBlink = false;
    io.GetClipboardTextFn = [](void* /*unused*/) { return glfwGetClipboardString(nullptr); };
    io.SetClipboardTextFn = [](void* /*unused*/, const char* text) { glfwSetClipboardString(nullptr, text); };
    applyTheme(window.textScale());
    glGenTextures(1, &fontTexture_);
}

Gui::~Gui() { ImGui::DestroyContext(); }

void Gui::loadFonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    fonts_.fill(atlas, window_.textScale());
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsAlpha8(&pixels, &width, &height);
    glBindTexture(GL_TEXTURE_2D, fontTexture_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_ALPHA, width, height, 0, GL_ALPHA, GL_UNSIGNED_BYTE, pixels);
    glBindTexture(GL_TEXTURE_2D, 0);
}

void Gui::feed(const InputEvent& event) {
    using enum InputEvent::Kind;
    ImGuiIO& io = ImGui::GetIO();
    const ImVec2 value(static_cast<float>(event.value.x), static_cast<float>(event.value.y));
    if (event.kind == Button || event.kind == Key || event.kind == Scroll) setGuiModifiers(io, event.modifiers);
    if (event.kind == Move) io.MousePos = value;
    if (event.kind == Scroll) io.MouseWheel += value.y;
    if (event.kind == Button && event.code < ImGuiMouseButton_COUNT) io.MouseDown[event.code] = event.isDown;
    if (event.kind == Character) io.AddInputCharacter(static_cast<unsigned>(event.code));
    for (const auto& [key, code] : editingKeys) {
        if (event.kind == Key && event.code == code) setGuiKey(io, key, event.isDown);
    }
}

void Gui::layOut(double time, const std::function<void()>& widgets) {
    ImGuiIO& io = ImGui::GetIO();
    const auto sizeOf = [](const Vec2i& size) {
        return ImVec2(static_cast<float>(std::max(size.x, 1)), static_cast<float>(std::max(size.y, 1)));
    };
    const ImVec2 pixels = sizeOf(window_.pixelSize());
    io.DisplaySize = sizeOf(window_.size());
    io.DisplayFramebufferScale = {pixels.x / io.DisplaySize.x, pixels.y / io.DisplaySize.y};
    io.DeltaTime = static_cast<float>(std::max(time - time_, 1e-4));
    time_ = std::max(time, time_);
    if (fonts_.hasGrown()) loadFonts();
    ImGui::NewFrame();
    widgets();
    ImGui::Render();
}

void Gui::draw() const {
    const ImDrawData& frame = *ImGui::GetDrawData();
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    glViewport(0, 0, window_.pixelSize().x, window_.pixelSize().y);
    glOrtho(0, frame.DisplaySize.x, frame.DisplaySize.y, 0, -1, 1);
    for (const GLenum mode : {GLenum{GL_BLEND}, GLenum{GL_SCISSOR_TEST}, GLenum{GL_TEXTURE_2D}}) glEnable(mode);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
    glBindTexture(GL_TEXTURE_2D, fontTexture_);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    for (int i = 0; i < frame.CmdListsCount; ++i) drawCommands(*frame.CmdLists[i], frame);
    glLoadIdentity();
    glPopClientAttrib();
    glPopAttrib();
}

}  // namespace osgserial::viewer
