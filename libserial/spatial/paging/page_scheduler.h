#pragma once

#include "paging/page_store.h"

namespace osgserial::paging {

/// Decides which pages get the budget, and has them loaded.
///
/// Pages get it in the order of their need, and a page never ranks above its parent. So what one gets depends only on
/// those before it, and for a camera at rest the choice settles instead of going round.
class PageScheduler {
public:
    explicit PageScheduler(PageStore& store) : store_(store), workers_(store.reader, store.options) {}

    /// `need` is above 1 for a page that should be showing.
    void want(PageRecord& record, double need, bool isInView) const;
    /// Comes before want(). The finest view of a round counts, and a page that is in none is never made finer.
    void wantDetail(PageRecord& record, const Detail& detail, bool isInView) const;
    /// Keeps a page from counting as out of range in this round, whatever another view says.
    void hold(PageRecord& record) const { record.held = round_; }
    void release(PageRecord& record) const { record.outOfRange = round_; }

    bool update();
    bool wait();
    /// On this thread. To make room it drops the pages that were loaded this way longest ago.
    void loadNow(PageRecord& record);

private:
    struct Ranked {
        PageRecord* record = nullptr;
        Rank rank;
    };

    void takeInArrivals();
    void expireBelow(PageRecord& holder);
    void listBelow(PageRecord& holder, const Rank& ceiling, std::vector<Ranked>& list) const;
    std::vector<Ranked> ranking() const;
    void plan();

    PageStore& store_;
    PageWorkers workers_;
    std::uint64_t round_ = 1;
    bool hasWaited_ = false;  ///< In this round.
    bool hasWarnedOfBudget_ = false;
    double lastUse_ = 0;
};

}  // namespace osgserial::paging
