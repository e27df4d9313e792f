#include "collecting/actor.h"

namespace osgserial::gl {

// Each is defined in its own folder.
std::unique_ptr<Feature> makePagingFeature(const Backstage& backstage);
std::unique_ptr<Feature> makeErrorLevelsFeature(const Backstage& backstage);
std::unique_ptr<Feature> makeParticleFeature(const Backstage& backstage);
std::unique_ptr<Feature> makeLightPointFeature(const Backstage& backstage);
std::unique_ptr<Feature> makeEffectFeature(const Backstage& backstage);
std::unique_ptr<Feature> makeImpostorFeature(const Backstage& backstage);
std::unique_ptr<Feature> makeShadowFeature(const Backstage& backstage);
std::unique_ptr<Feature> makeSkyFeature(const Backstage& backstage);
std::unique_ptr<Feature> makeTextFeature(const Backstage& backstage);

std::vector<std::unique_ptr<Feature>> makeFeatures(const Backstage& backstage) {
    std::vector<std::unique_ptr<Feature>> features;
    features.push_back(makePagingFeature(backstage));
    features.push_back(makeParticleFeature(backstage));
    features.push_back(makeLightPointFeature(backstage));
    features.push_back(makeSkyFeature(backstage));
    features.push_back(makeTextFeature(backstage));
    features.push_back(makeErrorLevelsFeature(backstage));
    features.push_back(makeEffectFeature(backstage));
    features.push_back(makeImpostorFeature(backstage));
    features.push_back(makeShadowFeature(backstage));
    return features;
}

}  // namespace osgserial::gl
