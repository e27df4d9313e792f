#include "interrupts.h"

#include <osgserial/core/files.h>
#include <termios.h>

#include <atomic>
#include <csignal>

namespace osgserial::cli {
namespace {

termios terminalBefore;
std::atomic<int> changedTerminal = -1;
std::atomic<bool> defersStop = false;
std::atomic<int> deferredSignal = 0;

void restoreTerminal() {
    const int terminal = changedTerminal.exchange(-1);
    if (terminal >= 0) ::tcsetattr(terminal, TCSANOW, &terminalBefore);
}

void stop(int signal) {
    const bool isPrompting = changedTerminal >= 0;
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
        if (std::signal(signal, stop) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
    }
}

DeferredStop::DeferredStop() { defersStop = true; }

DeferredStop::~DeferredStop() {
    defersStop = false;
    if (isAskedToStop()) stop(deferredSignal);
}

bool isAskedToStop() { return deferredSignal != 0; }

EchoOff::EchoOff(int terminal) {
    if (::tcgetattr(terminal, &terminalBefore) != 0) return;
    changedTerminal = terminal;
    termios silent = terminalBefore;
    silent.c_lflag = (silent.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
    ::tcsetattr(terminal, TCSANOW, &silent);
}

EchoOff::~EchoOff() { restoreTerminal(); }

}  // namespace osgserial::cli
