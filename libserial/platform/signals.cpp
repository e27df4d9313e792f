#include <fcntl.h>
#include <osgserial/platform/process.h>
#include <termios.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace osgserial {
namespace {

termios terminalBefore;
std::atomic<int> silencedTerminal = -1;
std::atomic<bool> defersStop = false;
std::atomic<int> deferredSignal = 0;

void restoreTerminal() {
    const int terminal = silencedTerminal.exchange(-1);
    if (terminal < 0) return;
    ::tcsetattr(terminal, TCSANOW, &terminalBefore);
    ::close(terminal);
}

void onStopSignal(int signal) {
    const bool isPrompting = silencedTerminal >= 0;
    if (defersStop && !isPrompting && deferredSignal.exchange(signal) == 0) return;
    removeUnfinishedFiles();
    restoreTerminal();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void handleSignals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, onStopSignal) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
    }
}

DeferredStop::DeferredStop() { defersStop = true; }

DeferredStop::~DeferredStop() {
    defersStop = false;
    if (isAskedToStop()) onStopSignal(deferredSignal);
}

bool isAskedToStop() { return deferredSignal != 0; }

bool isTerminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

EchoOff::EchoOff() {
    const int terminal = ::open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (terminal < 0) return;
    ::tcgetattr(terminal, &terminalBefore);
    silencedTerminal = terminal;
    termios silent = terminalBefore;
    silent.c_lflag = (silent.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
    ::tcsetattr(terminal, TCSANOW, &silent);
}

EchoOff::~EchoOff() { restoreTerminal(); }

}  // namespace osgserial
