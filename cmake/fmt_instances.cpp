// The parts of fmt that its headers only declare, compiled once for the whole project.

#include <fmt/format-inl.h>

#include <locale>
#include <string>

FMT_BEGIN_NAMESPACE

template locale_ref::locale_ref(const std::locale&);
template std::locale locale_ref::get<std::locale>() const;

namespace detail {

template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);

}  // namespace detail

FMT_END_NAMESPACE
