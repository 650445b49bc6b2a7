#include "convert/other_carts.hpp"

#include <span>

#include "cart/p8scii.hpp"
#include "cart/text.hpp"
#include "lua/errors.hpp"
#include "lua/syntax/lexer.hpp"

namespace kiln8::cli {
namespace {

using lua::Token;
using Tokens = std::span<const Token>;
using enum lua::TokenKind;

/// Which of a function's arguments names a cart, counting from 0.
std::optional<int> place_of_cart(std::string_view function) {
  if (function == "load") return 0;
  if (function == "reload" || function == "cstore") return 3;
  return std::nullopt;
}

/// Calls can nest without end in code that is never parsed, so only this many tokens of each are looked at.
constexpr size_t longest_call = 256;

/// `call` starts after the function's name. Empty if it is no call, or has too few arguments. All of `call` if it is
/// too long to tell.
Tokens argument_of(Tokens call, int place) {
  if (call[0].kind == string && place == 0) return call.first(1);
  if (call[0].kind != open_paren) return {};
  size_t start = 1;
  int depth = 0;
  for (size_t at = start; at < call.size(); ++at) {
    if (at > longest_call) return call;
    const lua::TokenKind kind = call[at].kind;
    if (kind == open_paren || kind == open_brace || kind == open_bracket) ++depth;
    if (kind == close_paren || kind == close_brace || kind == close_bracket) --depth;
    const bool ends_argument = depth < 0 || (depth == 0 && kind == comma);
    if (!ends_argument) continue;
    if (place-- == 0) return call.subspan(start, at - start);
    if (depth < 0) break;
    start = at + 1;
  }
  return {};
}

/// Nothing for a cart that holds data where its code would be.
std::vector<Token> tokens_if_any(std::string_view code, lua::Texts& texts) {
  for (const lua::Dialect dialect : {lua::Dialect::current, lua::Dialect::legacy}) {
    try {
      return lua::tokenize(code, texts, dialect);
    } catch (const lua::SyntaxError&) {
      continue;
    }
  }
  return {};
}

}  // namespace

OtherCarts other_carts_of(const cart::Cart& cart) {
  lua::Texts texts;
  const std::vector<Token> tokens = tokens_if_any(cart.code, texts);
  OtherCarts found;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const lua::TokenKind before = at > 0 ? tokens[at - 1].kind : semicolon;
    if (tokens[at].kind != name || before == dot || before == colon || before == function_word) continue;
    const std::optional<int> place = place_of_cart(texts[tokens[at].value]);
    const Tokens argument = place ? argument_of(Tokens(tokens).subspan(at + 1), *place) : Tokens();
    if (argument.size() == 1 && argument[0].kind == string) {
      found.names.push_back(cart::to_utf8(texts[argument[0].value]));
    } else if (!argument.empty()) {
      found.computed.push_back(cart.source_map.locate(tokens[at].line));
    }
  }
  if (found.computed.empty()) return found;
  for (const std::string& text : texts.all()) {
    if (cart::has_ending(text, ".p8") || cart::has_ending(text, ".p8.png")) found.names.push_back(cart::to_utf8(text));
  }
  return found;
}

}  // namespace kiln8::cli
