#pragma once

// Building blocks of a COLLADA file that is being written.

#include <exchange/model.h>
#include <osgserial/core/format.h>
#include <osgserial/core/losses.h>

#include "collada/document.h"

namespace osgserial::assimp::collada {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

/// For a finished document. Those that XML cannot hold become underscores.
void replaceForbiddenCharacters(Element root, Losses& losses);

void setAttribute(Element element, const char* name, const std::string& value);
Element addElement(Element parent, const char* tag, Attributes attributes = {}, std::string text = {});

std::string textOfNumbers(std::span<const double> numbers);
std::string textOfNumbers(std::span<const float> numbers);
/// Four numbers to a row, for column vectors.
void appendNumbers(std::vector<double>& numbers, const Matrix& matrix);

/// Puts a source before `user`, and gives that an input for it, which it returns. `type` is "float", "float4x4", "name"
/// or "IDREF".
Element addSource(Element user, const std::string& id, const char* semantic, const char* parameter,
                  std::string_view type, const std::string& words);

inline std::string idOf(const char* kind, std::size_t position) { return kind + std::to_string(position); }

/// The libraries of images, effects and materials. Material `i` has the identifier `material` and `i`.
void addMaterials(exchange::Model& model, Element root, Destination& destination, Losses& losses);

}  // namespace osgserial::assimp::collada
