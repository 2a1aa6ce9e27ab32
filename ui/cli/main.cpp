#include <csignal>
#include <new>

#include "ui/cli/console.hpp"
#include "ui/files/files.hpp"

namespace kumiko::cli {
namespace {

Status run(int argc, const char* const* argv, Console& console) {
  try {
    const Options options = parse_options(argc, argv);
    if (options.command != nullptr) return options.command(options, console);
    Console::print(options.message);
    return Status::Success;
  } catch (const UsageError& error) {
    console.report_error("usage", error.what(), error.hint());
    return Status::WrongUsage;
  } catch (const FileError& error) {
    console.report_error("file", error.what());
    return Status::UserFault;
  } catch (const std::bad_alloc&) {
    console.report_error("limit", "there is not enough memory for this schema and input");
    return Status::UserFault;
  } catch (const std::exception& error) {
    console.report_error("internal", std::string("internal fault: ") + error.what(),
                         "this is a mistake in Kumiko, not in your files; please report it");
    return Status::OwnFault;
  }
}

}  // namespace
}  // namespace kumiko::cli

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);  // A closed pipe is then a failed write, like a full disk.
  kumiko::cli::Console console(kumiko::cli::asks_for_json(argc, argv));
  const kumiko::cli::Status status = kumiko::cli::run(argc, argv, console);
  console.finish();
  return static_cast<int>(status);
}
